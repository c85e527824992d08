package dev.bootsoak.packs;

import static dev.bootsoak.Judging.BUILT_IN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.Judging;
import dev.bootsoak.LinuxLog;
import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Frame;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CallTracesTest {
    @Test
    void aFindingHasItsLocationAndTypedFrames() {
        Finding oops = BUILT_IN.boot(LinuxLog.BOOT + LinuxLog.OOPS).findings().get(0);

        assertThat(oops.location()).isEqualTo("ring_pop+0x19/0x3d [ring]");
        assertThat(oops.frames())
                .containsExactly(new Frame("ring_read", 0x42L, "ring"), new Frame("vfs_read", 0xc7L, null));
    }

    @Test
    void oneSiteReachedFromTwoCallersKeepsBothTraces() {
        StringBuilder log = new StringBuilder(LinuxLog.BOOT);
        IntStream.range(0, 150).forEach(pid -> log.append(warning(pid, "alpha")));
        List<Finding> findings = BUILT_IN.boot(log + warning(1, "beta")).findings();

        assertThat(findings).extracting(Finding::count).containsExactly(150L, 1L);
        assertThat(findings)
                .extracting(finding -> finding.frames().get(0).function())
                .containsExactly("alpha", "beta");
    }

    @Test
    void aTraceOfGuessesIsKeptAfterManyOthers() {
        StringBuilder log = new StringBuilder(LinuxLog.BOOT);
        IntStream.range(0, 150).forEach(pid -> log.append(warning(pid, "alpha")));
        log.append("""
                WARNING: CPU: 0 PID: 7 at mm/b.c:99 other+0x1/0x20
                Call Trace:
                 ? guess+0x1/0x20
                ---[ end trace 0000000000000000 ]---
                """);

        assertThat(BUILT_IN.boot(log.toString()).findings().get(1).frames())
                .extracting(Frame::function)
                .containsExactly("guess");
    }

    @Test
    void plumbingAndNumbersInTheHeadlineDoNotSplitADefect() {
        String again =
                LinuxLog.OOPS.replace("0000000000000008", "0000000000000010").replace("? __die_body", "dump_stack");

        assertThat(BUILT_IN.boot(LinuxLog.BOOT + LinuxLog.OOPS + again).findings())
                .extracting(Finding::count)
                .containsExactly(2L);
    }

    @Test
    void inAFramePatternWithNoNamesTheFirstWordIsTheFunction() {
        Judging judging = Judging.with(
                "event crash = \"crash\"\nreport crash {\nframe \"^at {_:word}+{_}\"\n}\nrule crashed {\nforbid crash\n}");
        Finding crash = judging.boot("crash\nat walk+16\n").findings().get(0);

        assertThat(crash.frames()).containsExactly(new Frame("walk", null, null));
    }

    private static String warning(int pid, String caller) {
        return LinuxLog.timed("WARNING: CPU: 0 PID: " + pid + " at lib/ring.c:12 ring_put+0x1/0x9\nCall Trace:\n "
                + caller + "+0x4/0x8\n---[ end trace 0 ]---");
    }
}
