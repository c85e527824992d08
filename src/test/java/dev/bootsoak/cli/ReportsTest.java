package dev.bootsoak.cli;

import static dev.bootsoak.cli.Invocation.run;
import static dev.bootsoak.cli.Invocation.withInput;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bootsoak.SampleLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ReportsTest {
    private static final String LOW = "fixtures/fixed-cost-120.log";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            fixed-cost-12000 | 0 | pass | log_verified
            leak-12000 | 1 | fail | invariant_failed:loss_grows_with_rounds=30
            early-sample-12000 | 1 | fail | invariant_failed:frame_accounting_sampled_before_userland_finished
            fixed-cost-120 | 3 | inconclusive | inconclusive:lost_is_known_only_at_120_rounds
            """)
    void everyFormatAgreesWithTheExitCode(String fixture, int exit, String status, String reason) throws IOException {
        String high = "fixtures/" + fixture + ".log";

        assertThat(run("compare", LOW, high, "--format", "gate"))
                .isEqualTo(new Invocation(exit, "status=" + status + "\nreason=" + reason + "\n", ""));
        assertThat(run("compare", LOW, high, "--format=JSON")
                        .json()
                        .get("verdict")
                        .asText())
                .isEqualTo(status);
        assertThat(run("compare", LOW, high).out()).startsWithIgnoringCase(status + "  ");
    }

    @Test
    void aRedReportStartsWithTheCauseItsLineAndWhatToDo() {
        assertThat(withInput(SampleLog.sampledEarly(120, 26) + "mm_rmap_mismatch=1\n", "check", "-")
                        .out())
                .startsWith("""
                FAIL  -:15: frame_accounting_sampled_before_userland_finished
                  The free frames were counted before the stress run had finished, so the loss is unknown.
                    15 | [MM] FRAMES_AT_USERLAND_DONE=0x0000000000017f6a cache_resident=0x000000000000071c
                    21 | [HW][SYS] write(ring3): STRESS_OK rounds=120
                  What to do: Make the kernel wait for every user task, blocked ones too, before it counts the free
                  frames. Until then, ignore this boot's loss.
                  This explains:
                    mm_rmap_mismatch=1 on line 27

                  fail  -  rounds=120 lost=unknown
                """);
    }

    @Test
    void aLeakComesBeforeTheCeilingThatItBreaks() {
        assertThat(withInput(SampleLog.boot(12000, 6026), "compare", LOW, "-").out())
                .startsWith("FAIL  a leak of 1 frame every 1.98 rounds: loss_grows_with_rounds=6000\n")
                .contains("  This explains:\n    -:16: userland_frames_lost=6026_ceiling=64\n");
    }

    @Test
    void aRedReportHoldsNoPass() {
        assertThat(run("compare", LOW, "fixtures/fixed-cost-12000.log", "--ceiling=27")
                        .out())
                .doesNotContain("PASS")
                .contains("Comparison: a fixed cost");
    }

    @Test
    void jsonKeepsItsKeys() throws IOException {
        JsonNode json = withInput(SampleLog.boot(12000, 80), "compare", "-", LOW, "--format", "json")
                .json();

        assertThat(json.get("schema").asInt()).isEqualTo(1);
        assertThat(json.at("/boots/0").toString()).startsWith("""
                {"log":"-","boot":1,"packs":["soak","vibeos"],"kernel":null,"verdict":"fail",\
                "measures":{"rounds":12000,"lost":80},\
                "findings":[{"rule":"userland_frames_lost","token":"userland_frames_lost=80_ceiling=64","line":16,"message":\
                """);
        assertThat(json.at("/boots/0/findings/0/caused_by").isNull()).isTrue();
        assertThat(json.at("/comparisons/0").fieldNames())
                .toIterable()
                .contains("measure", "verdict", "fixed", "per_round", "reason");
    }

    @Test
    void jsonShowsWhatIsUnknownOrAbsentAsNull() throws IOException {
        JsonNode json =
                withInput("STRESS_SEED 7\n", "compare", "-", "--format", "json").json();

        assertThat(json.at("/boots/0/measures").toString()).isEqualTo("{\"rounds\":null,\"lost\":null}");
        assertThat(json.at("/boots/0/findings/0/line").isNull()).isTrue();
        assertThat(json.at("/comparisons/0/per_round").isNull()).isTrue();
    }

    @Test
    void onlyATerminalGetsColour() throws IOException {
        Path file = folder.resolve("report.txt");
        Invocation.onTerminal("check", LOW, "--output", file);

        assertThat(Invocation.onTerminal("check", LOW).out()).startsWith("\u001b[1;32mPASS");
        assertThat(Files.readString(file)).isEqualTo(run("check", LOW).out()).doesNotContain("\u001b");
    }

    @ParameterizedTest
    @CsvSource({"text", "json", "gate"})
    void logTextAndFileNamesCannotActOnATerminal(String format) throws IOException {
        Path log = Files.writeString(
                folder.resolve("a\u001b[2J\nPASS.log"),
                "MUSTBEZERO\n[MM] SWAP_ROUNDTRIP \u001b]0;x \u009b2J\u202e\u2028 FAILED\n");

        assertThat(run("check", log, "--format", format).out())
                .contains("FAILED")
                .doesNotContain("\u001b", "\u009b", "\u202e", "\u2028", "\nPASS");
    }

    @Test
    void eventsAreJsonLines() {
        assertThat(withInput("x\nSTRESS_SEED 18446744073709551557\nSTRESS_OK rounds=1x\n", "events", "-")
                        .out())
                .isEqualTo("""
                {"schema":1,"log":"-","boot":1,"line":2,"pack":"soak","event":"seed","fields":{"seed":18446744073709551557},"text":"STRESS_SEED 18446744073709551557"}
                {"schema":1,"log":"-","boot":1,"line":3,"pack":"soak","event":"stress_ok","fields":{"rounds":null},"unknown":{"rounds":"rounds is not a plain number: '1x'"},"text":"STRESS_OK rounds=1x"}
                """);
    }

    @Test
    void eventsListsEveryTaskExitWithItsFields() {
        assertThat(withInput(SampleLog.boot(120, 26), "events", "-", "--format", "text")
                        .out())
                .contains("-:10: soak.task_exit pid=8 code=2\n", "-:13: soak.task_exit pid=11 code=2\n");
    }

    @Test
    void rulesListsAndExplains() throws IOException {
        assertThat(run("rules", "--ceiling", "9").out()).contains("param ceiling = 9", " mm_rmap_mismatch,");
        assertThat(run("rules", "lava").out())
                .contains("\n  lava_timed_out\n    LAVA waited")
                .doesNotContain("linux_");
        assertThat(run("rules", "userland_frames_lost=80_ceiling=64").out())
                .contains("Why", "What to do", "require lost <= ceiling");
        assertThat(run("rules", "panic", "--format", "json")
                        .json()
                        .at("/rules/0/pack")
                        .asText())
                .isEqualTo("vibeos");
    }

    @ParameterizedTest
    @ValueSource(strings = {"check", "compare"})
    void aCommandWithNoOptionsHasTheDefaultsOfOneWithSome(String command) {
        assertThat(Invocation.run(command, "fixtures/fixed-cost-120.log", "fixtures/early-sample-12000.log"))
                .isEqualTo(
                        Invocation.run(command, "--", "fixtures/fixed-cost-120.log", "fixtures/early-sample-12000.log"))
                .extracting(Invocation::exit)
                .isEqualTo(1);
    }
}
