package dev.bootsoak.cli;

import static dev.bootsoak.cli.Invocation.withInput;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bootsoak.LinuxLog;
import dev.bootsoak.SampleLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

/** Single quotes stand for double ones. */
class KnownIssuesTest {
    private static final String OVER = SampleLog.boot(120, 80);

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            'rule': 'userland_frames_lost' | 0 |
            'token': 'userland_frames_lost=80_ceiling=64', 'expires': '9999-01-01' | 0 |
            'rule': 'userland_frames_lost', 'contains': '80 frames' | 0 |
            'rule': 'userland_frames_lost', 'contains': '81 frames' | 1 | matches nothing
            'rule': 'userland_frames_lost', 'contains': '0 frames' | 1 | matches nothing
            'token': 'userland_frames_lost=8' | 1 | matches nothing
            'rule': 'userland_frames_lost', 'expires': '2020-01-01' | 1 | expired on 2020-01-01
            """)
    void anEntryWaivesOnlyWhatItNamesUntilItExpires(String entry, int exit, String stale) throws IOException {
        Invocation result = check(OVER, entry, Format.JSON);
        JsonNode json = result.json();

        assertThat(result.exit()).isEqualTo(exit);
        assertThat(json.at("/boots/0/waived")).hasSize(1 - exit);
        assertThat(json.at("/stale_known_issues/0/message").asText()).contains(stale == null ? "" : stale);
        assertThat(json.get("stale_known_issues")).hasSize(exit);
    }

    @ParameterizedTest
    @EnumSource(Format.class)
    void everyFormatShowsWhatWasWaivedAndWhatIsStale(Format format) throws IOException {
        Invocation result = check(OVER, "'rule': 'userland_frames_lost', 'reason': 'x'}, {'rule': 'panic'", format);

        assertThat(result.exit()).isZero();
        assertThat(result.out())
                .contains("userland_frames_lost")
                .containsAnyOf("matches nothing", "stale_known_issues=2:unmatched");
    }

    @Test
    void aWaivedPremiseLeavesTheLossUnknownAndItsSymptomsRed() throws IOException {
        String entry = "'rule': 'frame_accounting_sampled_before_userland_finished'";
        Invocation alone = check(SampleLog.sampledEarly(120, 26), entry, Format.JSON);
        Invocation withSymptom = check(SampleLog.sampledEarly(120, 26) + "mm_rmap_mismatch=1\n", entry, Format.TEXT);

        assertThat(alone.exit()).isEqualTo(3);
        assertThat(alone.json().at("/boots/0/measures/lost").isNull()).isTrue();
        assertThat(withSymptom.out()).startsWith("FAIL  -:27: mm_rmap_mismatch=1");
    }

    @ParameterizedTest
    @CsvSource({
        "panic, [LOG][FATAL]",
        "kernel_reported_problems, [LOG][WARN]",
        "stress_run_found_a_defect, STRESS_FAIL:",
        "linux_panic, Kernel panic - not syncing:"
    })
    void oneAcceptedLineDoesNotWaiveAnotherInTheSameFinding(String rule, String start) throws IOException {
        String entry = "'rule': '" + rule + "', 'contains': 'old news'";
        String known = SampleLog.boot(120, 26) + start + " old news\n" + start + " old news again\n";

        assertThat(check(known, entry, Format.GATE).exit()).isZero();
        assertThat(check(known + start + " heap corrupt\n", entry, Format.GATE).exit())
                .isEqualTo(1);
    }

    @ParameterizedTest
    @EnumSource(names = {"TEXT", "MARKDOWN", "GITHUB", "HTML"})
    void aFoldersExamplesDoNotHideAWaivedFinding(Format format) throws IOException {
        Files.writeString(folder.resolve("a.log"), OVER);
        Files.writeString(folder.resolve("b.log"), OVER + "[LOG][WARN] odd\n");
        Path known = write("{'schema': 1, 'issues': [{'rule': 'kernel_reported_problems', 'reason': 'we know'}]}");

        assertThat(Invocation.run("triage", folder, "--known-issues", known, "--format", format)
                        .out())
                .contains("we know");
    }

    @Test
    void failuresThatWereLeftOutAreNotWaivedUnseen() throws IOException {
        String flood = IntStream.range(0, 26)
                .mapToObj(n -> "WARNING: CPU: 0 PID: 1 at " + (n < 25 ? "old" : "new") + ".c:" + n + "\n")
                .collect(Collectors.joining());

        assertThat(check(LinuxLog.BOOT + flood, "'rule': 'linux_warning', 'contains': 'old.c'", Format.GATE)
                        .exit())
                .isEqualTo(3);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            {'schema': 1, 'issues': [{'rule': 'a', 'reason': 'b',}]} | not valid JSON at line 1, column 54
            {'issues': []} | has no schema number
            {'schema': 2, 'issues': []} | has schema 2
            {'schema': 1, 'issues': [{'rule': 'a'}]} | 'issues.1': it needs a 'reason'
            {'schema': 1, 'issues': [{'reason': 'a'}]} | and a 'rule' or a 'token'
            {'schema': 1, 'issues': [{'rule': 'a', 'reason': 'b', 'expire': '2020-01-01'}]} | did you mean 'expires'?
            {'schema': 1, 'issues': [{'rule': 'a', 'reason': 'b', 'expires': '01/02/2027'}]} | write 'expires' as YYYY-MM-DD
            {'schema': 1, 'issues': [{'rule': 'a', 'reason': 'b', 'contains': ''}]} | 'contains' must be some text
            """)
    void aMistakeInTheFileIsNamed(String text, String message) throws IOException {
        Invocation refused = withInput(OVER, "check", "-", "--known-issues", write(text));

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.err()).contains(message);
    }

    private Invocation check(String log, String entry, Format format) throws IOException {
        return withInput(
                log,
                "check",
                "-",
                "--format",
                format,
                "--known-issues",
                write("\ufeff{'schema': 1, 'issues': [{" + entry + ", 'reason': 'accepted'}]}"));
    }

    private Path write(String text) throws IOException {
        return Files.writeString(folder.resolve("known.json"), text.replace('\'', '"'));
    }
}
