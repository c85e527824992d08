package dev.bootsoak.cli;

import static dev.bootsoak.Judging.BUILT_IN;
import static dev.bootsoak.Judging.measure;
import static dev.bootsoak.cli.Invocation.run;
import static dev.bootsoak.cli.Invocation.synth;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SynthTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "'', 120, 26",
        "--rounds 12000 --fixed 26 --leak 1/400, 12000, 56",
        "--rounds 0 --fixed 0 --seed 18446744073709551615, 0, 0"
    })
    void theBootIsHealthyAndLosesWhatItIsTold(String options, long rounds, long lost) {
        BootResult boot = BUILT_IN.boot(synth(options));

        assertThat(boot.verdict()).isEqualTo(Verdict.PASS);
        assertThat(List.of(measure(boot, "rounds"), measure(boot, "lost"))).containsExactly(rounds, lost);
    }

    @ParameterizedTest
    @CsvSource({
        "--fault early-sample, frame_accounting_sampled_before_userland_finished",
        "--fault negative-loss, userland_frames_gained=3",
        "--fault rmap-mismatch, mm_rmap_mismatch=1",
        "--fault interleaved, serial_log_interleaved(1_lines)",
        "--fault stress-failure, stress_run_found_a_defect",
        "--fault panic, panic",
        "--fault hang, stress_run_did_not_finish",
        "--fault cut, userland_frame_accounting_missing",
        "--fault early-sample --fault rmap-mismatch, frame_accounting_sampled_before_userland_finished",
        "--leak 10000, userland_frames_lost=1200026_ceiling=64"
    })
    void eachFaultIsTheOnlyRootCause(String options, String token) {
        assertThat(BUILT_IN.boot(synth(options)).findings())
                .filteredOn(finding -> finding.causedBy() == null)
                .extracting(Finding::token)
                .containsExactly(token);
    }

    @Test
    void helpListsTheFaults() {
        assertThat(run("synth", "--help").out()).contains("early-sample", "stress-failure", "the kernel panics");
    }

    @Test
    void theSeedDecidesTheBytes() {
        assertThat(synth("--noise 4 --seed 7"))
                .isEqualTo(synth("--seed 7 --noise 4.0"))
                .isNotEqualTo(synth("--noise 4 --seed 8"));
    }

    @Test
    void eachSyntheticFixtureIsWhatItsFirstLineWrites() throws IOException {
        try (Stream<Path> files = Files.list(Path.of("fixtures"))) {
            List<Path> logs =
                    files.filter(file -> file.toString().endsWith(".log")).toList();

            assertThat(logs).isNotEmpty();
            for (Path log : logs) {
                String text = Files.readString(log);
                assertThat(synth(text.lines().findFirst().orElseThrow().replaceFirst(".*bootsoak synth ", ""))
                                .equals(text))
                        .as(log.toString())
                        .isTrue();
            }
        }
    }

    @Test
    void aTemplateGivesTheLinesAndFaults() throws IOException {
        Path template = Files.writeString(folder.resolve("mine.template"), """
                \ufeff@template 1\r
                @fault late it stops late\r
                @let left = 100 - lost * 2\r
                @repeat rounds / 60: @@ {{{turn + 10:4}}\r
                @unless late: never\r
                @if late: @stop: {left}\r
                unreached\r
                """);

        assertThat(run("synth", "--template", template, "--fault", "late").out())
                .isEqualTo("@@ {000a}\r\n@@ {000b}\r\n148");
        assertThat(run("synth", "--template", template, "--output", template).err())
                .contains("one of the inputs");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            @templte 1 | :1:1: a template starts with '@template 1'
            @template 1;{round} | :2:1: 'round' is neither a number nor a variable; did you mean 'rounds'?
            @template 1;@if hang: x | :2:1: unknown fault 'hang'
            @template 1;@loop 3: x | :2:1: expected @fault
            @template 1;{lost:17} | :2:1: write a number as {N}
            @template 1;@let a = 1 + | :2:1: expected +, -, *, /, % or max
            @template 1;ok;{1 / turn} | :3:1: a number is too large, or divides by zero
            """)
    void aMistakeInATemplateHasAPlace(String text, String message) throws IOException {
        Invocation refused =
                run("synth", "--template", Files.writeString(folder.resolve("t"), text.replace(';', '\n')));

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains(message);
    }
}
