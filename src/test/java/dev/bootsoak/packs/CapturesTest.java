package dev.bootsoak.packs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.Judging;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.growth.Comparison;
import dev.bootsoak.report.Report;
import dev.bootsoak.report.TextReport;
import dev.bootsoak.rules.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The reference guest's real boots, and the ladder with one thing changed. */
class CapturesTest {
    private static final Bootsoak BOOTSOAK = Bootsoak.builder().build();

    private static Path capture(String name) {
        return Path.of("fixtures/linux", name + ".log");
    }

    @Test
    void theCleanGuestHasAFixedCost() {
        assertThat(BOOTSOAK.compare(capture("clean-120"), capture("clean-4000")).verdict())
                .isEqualTo(Verdict.PASS);
    }

    @Test
    void thePlantedLeakIsFoundAtItsRate() {
        assertThat(BOOTSOAK.compare(capture("leak-120"), capture("leak-4000"))
                        .comparisons()
                        .get(0)
                        .headline())
                .isEqualTo("a leak of 1 frame every 7.59 rounds");
    }

    @ParameterizedTest
    @CsvSource({
        "panic, linux_panic",
        "hang, stress_run_did_not_finish",
        "early, frame_accounting_sampled_before_userland_finished"
    })
    void aPlantedFaultIsTheFirstFinding(String name, String token) {
        assertThat(BOOTSOAK.check(capture(name)).tokens()).startsWith(token);
    }

    @Test
    void theLadderHasASlopeOfOneAndItsPlannedKillIsNoFinding() {
        Report report = BOOTSOAK.compare(capture("ladder"));

        assertThat(report.verdict()).isEqualTo(Verdict.PASS);
        assertThat(report.comparisons())
                .extracting(Comparison::headline)
                .containsExactly("a fixed cost of about 32 KiB, and no leak faster than 1 KiB every 256 KiB touched");
        assertThat(Judging.measure(report.boots().get(0), "oom_kills[boundary]"))
                .isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource({"ladder-small-ram, was not run", "ladder-no-cgroup, no memory cgroup"})
    void aLadderThatCouldNotBeClimbedIsInconclusiveWithItsReason(String name, String reason) {
        Report report = BOOTSOAK.compare(capture(name));

        assertThat(report.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(TextReport.render(report, false)).contains(reason);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Killed process \\d+ | Killed process 999 | linux_oom_kill",
                "Memory cgroup out of memory | Out of memory | linux_oom_kill",
                "signal=9 | signal=11 | ladder_boundary_not_enforced",
                "VmHWM=524336 | VmHWM=526400 | ladder_peak_off_the_rung=2092",
                "LADDER_DONE | '' | ladder_incomplete"
            })
    void aSpoiledLadderIsRed(String regex, String replacement, String token) throws IOException {
        assertThat(checkLadder(Files.readString(capture("ladder")).replaceFirst(regex, replacement))
                        .tokens())
                .containsExactly(token);
    }

    @Test
    void noLineOfTheLaddersEvidenceCanGoMissingInAPass() throws IOException {
        String ladder = Files.readString(capture("ladder"));
        List<String> evidence = ladder.lines()
                .filter(line -> line.startsWith("LADDER_") && !line.contains("REMOVED"))
                .toList();

        assertThat(evidence)
                .hasSizeGreaterThan(20)
                .allSatisfy(
                        line -> assertThat(checkLadder(ladder.replace(line, "")).verdict())
                                .as(line)
                                .isNotEqualTo(Verdict.PASS));
    }

    private static Report checkLadder(String log) {
        return BOOTSOAK.check(List.of(LogSource.ofText("ladder.log", log)));
    }
}
