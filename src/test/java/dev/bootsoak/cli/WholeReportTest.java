package dev.bootsoak.cli;

import static dev.bootsoak.cli.Invocation.run;
import static dev.bootsoak.cli.Invocation.withInput;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.report.HtmlReport;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.text.StringEscapeUtils;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Which lines of a log the HTML page gives as the kernel's whole report. */
class WholeReportTest {
    static final String START = """
            [    0.000000] Linux version 6.1.0 (builder@host) #1 SMP
            [    1.000000] Run /init as init process
            """;

    static final String OOPS = """
            [    2.000001] BUG: kernel NULL pointer dereference, address: 0000000000000000
            [    2.000002] Oops: 0002 [#1] PREEMPT SMP NOPTI
            [    2.000003] CPU: 0 PID: 1 Comm: <img src=x>&amp;</pre> Not tainted 6.1.0 #1
            [    2.000004] RIP: 0010:demo_open+0x15/0x40 [demo]
            [    2.000005] Code: %s<c7> 04 25 00
            [    2.000006] RAX: 0000000000000000 RBX: ffff888002c97000 RCX: 0000000000000001
            [    2.000007] Call Trace:
            [    2.000008]  <TASK>
            [    2.000009]  misc_open+0x11a/0x150
            [    2.000010]  </TASK>
            [    2.000011] Modules linked in: demo(O)
            [    2.000012] CR2: 0000000000000000
            [    2.000013] ---[ end trace 0000000000000000 ]---
            """.formatted("90 ".repeat(80));

    static final String PANIC = """
            [    2.100000] Kernel panic - not syncing: Fatal exception
            [    2.100001] Kernel Offset: disabled
            [    2.100002] ---[ end Kernel panic - not syncing: Fatal exception ]---
            """;

    private static final String LATER = "[    3.000000] random: crng init done\n";

    private static final String LOCKDEP = """
            [    2.000001] WARNING: possible recursive locking detected
            [    2.000002] Call Trace:
            [    2.000003]  demo_lock+0x10/0x20
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"check", "compare", "leaks", "triage"})
    void anOopsRunsPastItsTraceToItsEndInAFileAndInAPipe(String command) throws IOException {
        String log = START + OOPS + LATER;

        assertThat(blocks(run(command, write(log), "--format=html").out())).containsExactly(OOPS);
        assertThat(blocks(withInput(log, command, "-", "--format=html").out())).containsExactly(OOPS);
    }

    @Test
    void aFurtherOutputHasItToo() throws IOException {
        Path page = folder.resolve("page.html");
        withInput(START + OOPS, "check", "-", "--also", "html=" + page);

        assertThat(blocks(Files.readString(page))).containsExactly(OOPS);
    }

    @Test
    void soHasTheReportOfARun() throws IOException {
        Path log = write(START + OOPS);
        Invocation result = run("run", "--out", folder.resolve("logs"), "--format=html", "--", "cat", log);

        assertThat(blocks(result.out())).containsExactly(OOPS);
    }

    @Test
    void eachReportEndsBeforeTheNext() {
        assertThat(blocks(page(START + LOCKDEP + OOPS + PANIC))).containsExactlyInAnyOrder(LOCKDEP, OOPS, PANIC);
        assertThat(blocks(page(START + OOPS + OOPS))).containsExactly(OOPS);
    }

    @Test
    void aKasanReportKeepsItsOtherTracesAndItsMemoryState() {
        String kasan = """
                BUG: KASAN: slab-use-after-free in demo_read+0x10/0x20
                Call Trace:
                 demo_read+0x10/0x20
                 </TASK>

                Allocated by task 7:
                 demo_open+0x15/0x40

                Memory state around the buggy address:
                >ffff888002c97000: fa fb fb fb
                ==================================================================
                """;

        assertThat(blocks(page(START + kasan + LATER.repeat(30)))).containsExactly(kasan);
    }

    @Test
    void theLastWordsOfABootBelongToItsPanic() {
        String panic = """
                [    2.000001] Kernel panic - not syncing: no init
                [    2.000002]  kernel_init+0x10/0x20
                [    2.000003]  </TASK>
                [    2.000004] Kernel Offset: 0x29200000 from 0xffffffff81000000
                """;

        assertThat(blocks(page(START + panic))).containsExactly(panic);
        assertThat(blocks(page(START + panic + START))).containsExactly(panic);
    }

    @Test
    void aReportWithNoMarkedEndStopsAtAPauseOrWithTheKernelsLinesAndSaysSo() {
        String page = page(START + LOCKDEP + "[   60.000000] random: crng init done\n");

        assertThat(blocks(page)).containsExactly(LOCKDEP);
        assertThat(page).contains("may be no part of it");
        assertThat(blocks(page(START + LOCKDEP + "Firmware starts\n"))).containsExactly(LOCKDEP);
        assertThat(page(START + OOPS + LATER)).doesNotContain("may be no part of it");
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 5000})
    void anEndlessReportIsCutAndSaysSo(int nameLength) {
        String page = page(START + LOCKDEP + (" " + "f".repeat(nameLength) + "+0x1/0x2\n").repeat(2000));

        assertThat(blocks(page).get(0)).startsWith(LOCKDEP).hasSizeLessThan(70_000);
        assertThat(page).contains("It goes on in the log after line");
    }

    @Test
    void aPageWithNoLogToReadSaysWhatItLacks() throws IOException {
        String page = HtmlReport.render(Bootsoak.builder().build().check(write(START + OOPS)));

        assertThat(page).contains("could not be read from the log again");
        assertThat(page(START + OOPS)).doesNotContain("could not be read");
    }

    private Path write(String log) throws IOException {
        return Files.writeString(folder.resolve("boot.log"), log);
    }

    private static String page(String log) {
        return withInput(log, "check", "-", "--format=html").out();
    }

    private static List<String> blocks(String page) {
        return Pattern.compile("(?s)<pre class=\"whole\"[^>]*>(.*?)</pre>")
                .matcher(page)
                .results()
                .map(block -> StringEscapeUtils.unescapeHtml4(block.group(1)))
                .toList();
    }
}
