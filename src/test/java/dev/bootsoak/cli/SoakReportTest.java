package dev.bootsoak.cli;

import static dev.bootsoak.cli.Invocation.run;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.SampleLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SoakReportTest {
    @TempDir
    Path folder;

    private Path low;

    @BeforeEach
    void writeLow() throws IOException {
        low = Files.writeString(folder.resolve("low.log"), SampleLog.boot(120, 26));
    }

    @Test
    void printsTheLinesOfTheScript() {
        assertThat(withHigh(SampleLog.boot(12000, 28))).isEqualTo(new Invocation(0, low + """
                : rounds=120 lost=26 swap_slots=2048 swap_peak=1 freed_anon=3 roundtrip=OK
                -: rounds=12000 lost=28 swap_slots=2048 swap_peak=1 freed_anon=3 roundtrip=OK
                comparison: 120 rounds lost 26, 12000 rounds lost 28, grew by 2
                """, ""));
    }

    @Test
    void showsAbsentValuesAsTheScriptDid() {
        assertThat(withHigh("").out())
                .contains(
                        "-: rounds=None lost=None swap_slots=None swap_peak=None freed_anon=None roundtrip=NOT-OK\n",
                        "comparison: fewer than two usable logs; no fixed-cost-versus-leak verdict is possible\n",
                        "FAIL: -: inconclusive: the log is empty\n");
    }

    static Stream<Arguments> failures() {
        String high = SampleLog.boot(12000, 28);
        return Stream.of(
                Arguments.of(SampleLog.boot(120, 26), ": inconclusive: "),
                Arguments.of(SampleLog.boot(12000, -1), "FAIL: -: userland_frames_gained=1: "),
                Arguments.of(SampleLog.boot(12000, 56), "FAIL: -: loss_grows_with_rounds=30: "),
                Arguments.of(high + "[LOG][FATAL] PANIC: late\n", "FAIL: -: panic: "),
                Arguments.of(high.replace("trip OK", "trip FAILED: read"), "roundtrip=NOT-OK"),
                Arguments.of(high.replace("swap round trip OK", "OK"), "FAIL: -: swap_roundtrip_wording: "),
                Arguments.of(high.replaceFirst(" slot_leaked=\\w+", ""), "FAIL: -: counter_line_short: "),
                Arguments.of(high.replace("[MM] SWAP slots", "[MM] other"), "FAIL: -: swap_area_not_configured: "));
    }

    @ParameterizedTest
    @MethodSource("failures")
    void failsWithALine(String high, String expected) {
        Invocation result = withHigh(high);

        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.out()).contains("\nFAIL: ", expected);
    }

    @Test
    void oneLogFailsAndNoLogIsAUsageError() {
        assertThat(run("soak-report", low).exit()).isEqualTo(1);
        assertThat(run("soak-report", low).out()).contains("\nFAIL: " + low + ": inconclusive: ");
        assertThat(run("soak-report", "--ceiling=5").exit()).isEqualTo(2);
    }

    @Test
    void takesTheCeiling() {
        assertThat(Invocation.withInput(SampleLog.boot(12000, 28), "soak-report", "--ceiling=27", low, "-")
                        .out())
                .contains("FAIL: -: userland_frames_lost=28_ceiling=27");
    }

    private Invocation withHigh(String log) {
        return Invocation.withInput(log, "soak-report", low, "-");
    }
}
