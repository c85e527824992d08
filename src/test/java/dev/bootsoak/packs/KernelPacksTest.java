package dev.bootsoak.packs;

import static dev.bootsoak.Judging.BUILT_IN;
import static dev.bootsoak.Judging.UNFILTERED;
import static dev.bootsoak.LinuxLog.BOOT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Course;
import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Frame;
import dev.bootsoak.rules.Verdict;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** The packs for kernels other than Linux and VibeOS. A log is spelled as names of parts and lines, between semicolons. */
class KernelPacksTest {
    private static final Map<String, String> PARTS = Map.ofEntries(
            Map.entry("freebsd-early", "---<<BOOT>>---\nCopyright (c) 1992-2024 The FreeBSD Project."),
            Map.entry(
                    "freebsd-root",
                    "Trying to mount root from ufs:/dev/vtbd0p2 [rw]...\nlo0: link state changed to UP"),
            Map.entry("openbsd-early", "OpenBSD 7.6 (DEMO) #3: Mon Jan  8 10:00:00 MST 2024"),
            Map.entry("netbsd-early", """
                    Copyright (c) 1996, 1997, 1998,
                        1999, 2000, 2001,
                        2002, 2003, 2004,
                        2024
                        The NetBSD Foundation, Inc.  All rights reserved.
                    NetBSD 10.1 (DEMO) #3: Mon Jan  8 10:00:00 UTC 2024"""),
            Map.entry("xv6-early", "xv6 kernel is booting"),
            Map.entry("xv6", "xv6 kernel is booting\ninit: starting sh"),
            Map.entry("zephyr", "*** Booting Zephyr OS build v3.7.0 ***"),
            Map.entry("suite", "Running TESTSUITE widget"),
            Map.entry("start", "START - test_spin"),
            Map.entry("pass", " PASS - test_spin in 0.004 seconds"),
            Map.entry("fail", " FAIL - test_spin in 0.004 seconds"),
            Map.entry("fault", """
                    E: ***** MPU FAULT *****
                    E: Faulting instruction address (r15/pc): 0x00004a10
                    E: >>> ZEPHYR FATAL ERROR 0: CPU exception on CPU 0
                    E: Current thread: 0x20000400 (spinner)"""),
            Map.entry("success", "PROJECT EXECUTION SUCCESSFUL"),
            Map.entry("failure", "PROJECT EXECUTION FAILED"),
            Map.entry("nuttx", "NuttShell (NSH) NuttX-12.4.0"),
            Map.entry("esp-rom", "rst:0x1 (POWERON_RESET),boot:0x13 (SPI_FAST_FLASH_BOOT)"),
            Map.entry("esp", "I (200) cpu_start: Pro cpu start user code\nI (300) main_task: Calling app_main()"),
            Map.entry("sel4-early", "Bootstrapping kernel"),
            Map.entry("sel4", "Bootstrapping kernel\nBooting all finished, dropped to user space"),
            Map.entry("uboot", "U-Boot 2024.01 (Jan 08 2024 - 10:00:00 +0000)"),
            Map.entry("linux", BOOT));

    /** The shortcuts of the reader must change nothing, so each log is judged with and without them. */
    private static List<BootResult> boots(String parts) {
        String log = Arrays.stream(parts.split(";"))
                .map(part -> PARTS.getOrDefault(part, part) + "\n")
                .collect(Collectors.joining());
        List<BootResult> boots = BUILT_IN.boots(log);
        assertThat(boots).isEqualTo(UNFILTERED.boots(log));
        return boots;
    }

    private static BootResult boot(String parts) {
        List<BootResult> boots = boots(parts);
        assertThat(boots).hasSize(1);
        return boots.get(0);
    }

    private static List<Finding> causes(BootResult boot) {
        return boot.findings().stream()
                .filter(finding -> finding.causedBy() == null)
                .toList();
    }

    private static List<String> words(String text) {
        return text == null ? List.of() : List.of(text.split(" "));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "freebsd-early;freebsd-root;savecore 70 - - reboot after panic: page fault",
                "uboot;freebsd-early;freebsd-root;# dmesg;freebsd-early;freebsd-root",
                "login: demo;Welcome to FreeBSD!",
                "openbsd-early;root on sd0a;login: demo;openbsd-early",
                "openbsd-early;Welcome to OpenBSD: The proactively secure Unix-like operating system.",
                "netbsd-early;root on ld0a;NetBSD/evbarm (box) (constty)",
                "login: demo;netbsd-early;Welcome to NetBSD!",
                "xv6;usertests starting;test guard: usertrap(): unexpected scause 0xf pid=9;OK;ALL TESTS PASSED",
                "zephyr;widget ready",
                "esp-rom;zephyr;widget ready",
                "zephyr;I: Jumping to the first image slot;zephyr;widget ready",
                "uboot;Starting kernel ...;nuttx",
                "esp-rom;esp",
                "sel4;Starting test suite sel4test;All is well in the universe;halting..."
            })
    void aHealthyBootPasses(String parts) {
        assertThat(boot(parts).verdict()).isEqualTo(Verdict.PASS);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Copyright (c) 2008 The NetBSD Foundation, Inc. All rights reserved.",
                "Copyright (c) 1992-2020 The FreeBSD Project. All rights reserved.",
                "Mounting root from /dev/vda2",
                "root on /dev/vda2",
                "Bootstrapping kernel modules",
                "halting...",
                "ELF file SHA256: 0123456789abcdef",
                "START - backup;PASS - backup",
                "Starting test 1: ping",
                "init: starting shell"
            })
    void commonWordsInALinuxLogSelectNoOtherKernel(String lines) {
        BootResult boot = boot("linux;" + lines);

        assertThat(boot.packs()).containsExactly("linux");
        assertThat(boot.verdict()).isEqualTo(Verdict.PASS);
    }

    @ParameterizedTest(name = "{0}: {1}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            freebsd_trap | widget_rx+0x2c | vpanic calltrap widget_rx | freebsd-early;Fatal trap 9: general protection fault while in kernel mode;cpuid = 0;panic: general protection fault;KDB: stack backtrace:;#0 0xffffffff80b00010 at vpanic+0x10;#1 0xffffffff80b00020 at calltrap+0x8;#2 0xffffffff80b00030 at widget_rx+0x2c;Uptime: 3s
            freebsd_panic | widget_stop+0x40 | vpanic __mtx_assert widget_stop | freebsd-early;[12] panic: mutex widget not owned;[12] vpanic() at vpanic+0x10/frame 0xfe10;[12] __mtx_assert() at __mtx_assert+0x20/frame 0xfe20;[12] widget_stop() at widget_stop+0x40/frame 0xfe30;[12] KDB: enter: panic
            freebsd_lock_order | dev/widget.c:20 | witness_debugger widget_ioctl | freebsd-early;freebsd-root;lock order reversal:; 1st 0xff10 a (a) @ dev/widget.c:10; 2nd 0xff20 b (b) @ dev/widget.c:20;#0 0xff30 at witness_debugger+0x1;#1 0xff40 at widget_ioctl+0x2
            openbsd_trap | widget_intr+0x15 | widget_intr intr_handler | openbsd-early;uvm_fault(0xffffffff82000010, 0x8, 0, 1) -> e;kernel: page fault trap, code=0;Stopped at widget_intr+0x15: movq;widget_intr(0) at widget_intr+0x15;intr_handler(1,2) at intr_handler+0x6e;ddb>
            netbsd_lock_error | widget_open+0x3a | vpanic mutex_enter widget_open | netbsd-early;Mutex error: mutex_vector_enter,542: locking against myself;panic: lock error;cpu0: Begin traceback...;vpanic() at netbsd:vpanic+0x1;mutex_enter() at netbsd:mutex_enter+0x2;widget_open() at netbsd:widget_open+0x3a;cpu0: End traceback...
            zephyr_fatal_error | 0x00004a10 | | zephyr;suite;start;fault;E: Halting system
            zephyr_assertion | src/widget.c:30 | | zephyr;ASSERTION FAIL [n > 0] @ src/widget.c:30;E: Faulting instruction address (r15/pc): 0x00004a10;E: >>> ZEPHYR FATAL ERROR 4: Kernel panic on CPU 0;E: Halting system
            nuttx_fault | 80004a10 | | nuttx;riscv_exception: EXCEPTION: Illegal instruction. MCAUSE: 00000002;riscv_exception: PANIC!!! Exception = 00000002;_assert: Assertion failed panic: at file: common/riscv_exception.c:90 task: widget;up_dump_register: EPC: 80004a10
            esp_idf_exception | 0x400d4a10 | | esp;Guru Meditation Error: Core  0 panic'ed (StoreProhibited). Exception was unhandled.;PC      : 0x400d4a10  PS      : 0x00060030;Backtrace: 0x400d4a10:0x3ffb1000;Rebooting...
            xv6_trap | 0x80004a10 | | xv6-early;scause=0xf sepc=0x80004a10 stval=0x0;panic: kerneltrap
            sel4_kernel_fault | 0xe0004a10 | | sel4-early;KERNEL DATA ABORT!;Faulting instruction: 0xe0004a10;halting...
            """)
    void aCrashHasOneCauseWithItsLocationAndTrace(String token, String location, String frames, String parts) {
        BootResult boot = boot(parts);
        List<Finding> causes = causes(boot);

        assertThat(boot.packs()).doesNotContain("linux");
        assertThat(causes).extracting(Finding::token).containsExactly(token);
        assertThat(causes.get(0).location()).isEqualTo(location);
        assertThat(causes.get(0).frames()).extracting(Frame::function).isEqualTo(words(frames));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            freebsd-early;Unhandled Exception in EL3.                         | tfa_exception | freebsd_boot_incomplete
            openbsd-early;(XEN) Panic on CPU 0:                               | xen_panic     | openbsd_boot_incomplete
            netbsd-early;E/TC:0 0 Panic at core/mm/vm.c:70 <vm_map>           | optee_panic   | netbsd_boot_incomplete
            xv6-early;sbi_trap_error: hart0: trap handler failed (error -2)   | opensbi_trap  | xv6_boot_incomplete
            sel4-early;PANIC at PC : 0x0e004a10                               | tfa_panic     | sel4_boot_incomplete
            """)
    void aCrashUnderTheKernelExplainsItsIncompleteBoot(String parts, String cause, String symptom) {
        List<Finding> findings = boot(parts).findings();

        assertThat(findings).extracting(Finding::token).containsExactly(cause, symptom);
        assertThat(findings.get(1).causedBy()).isEqualTo(cause);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            zephyr;suite;start;fault;pass;success                                  | PASS |
            zephyr;suite;start;fault;fault;pass;start;fault;pass;success           | PASS |
            zephyr;suite;start;E: >>> ZEPHYR FATAL ERROR 4: Kernel panic on CPU 0;pass;success | PASS |
            zephyr;suite;start;fault;pass;start;fault                              | FAIL | zephyr_fatal_error
            zephyr;suite;start;pass;success;fault                                  | FAIL | zephyr_fatal_error
            zephyr;suite;start;fault;failure                                       | FAIL | zephyr_fatal_error
            zephyr;suite;start;fault;fail;failure                                  | FAIL | zephyr_test_failed=test_spin
            zephyr;suite;start;fault;Was not expecting a crash;fail;failure        | FAIL | zephyr_fatal_error zephyr_test_failed=test_spin
            zephyr;suite;start;fault;Fatal error expected as part of test case.    | FAIL | zephyr_tests_unfinished
            suite;start;fault;E: Halting system;suite;start;pass;success           | FAIL | zephyr_fatal_error
            suite;start;fault;suite;start;pass;success                             | INCONCLUSIVE |
            suite;start;pass;success;suite;start                                   | FAIL | zephyr_tests_unfinished
            """)
    void onlyItsTestsVerdictExcusesAFault(String parts, Verdict verdict, String tokens) {
        BootResult boot = boot(parts);

        assertThat(boot.verdict()).isEqualTo(verdict);
        assertThat(causes(boot)).extracting(Finding::token).isEqualTo(words(tokens));
    }

    @Test
    void aLongRunOfExpectedFaultsPasses() {
        assertThat(boot("zephyr;suite;" + "start;fault;pass;".repeat(1200) + "success")
                        .verdict())
                .isEqualTo(Verdict.PASS);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            freebsd-early;freebsd-root;Uptime: 2h;freebsd-early;freebsd-root            | PASS PASS
            freebsd-early;freebsd-root;panic: page fault;freebsd-early;freebsd-root     | FAIL PASS
            #3 0xff10 at vpanic+0x1;freebsd-early;freebsd-root                          | FAIL PASS
            #0 0xff10 at witness_checkorder+0x1;freebsd-early;freebsd-root              | INCONCLUSIVE PASS
            openbsd-early;openbsd-early;root on sd0a                                    | FAIL PASS
            zephyr;suite;start;fault;zephyr;suite;start;pass;success                    | FAIL PASS
            esp-rom;esp;abort() was called at PC 0x400d4a10 on core 0;esp-rom;esp       | FAIL PASS
            uboot;"Synchronous Abort" handler, esr 0x0;uboot;xv6                        | FAIL PASS
            """)
    void aLaterBootErasesNothing(String parts, String verdicts) {
        assertThat(boots(parts)).extracting(boot -> boot.verdict().name()).isEqualTo(words(verdicts));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            xv6;$ wc notespanic: bget: no buffers                     | xv6_panic
            xv6;$ widgettest;test3 FAIL                               | xv6_test_failed
            freebsd-early;freebsd-root;Starting ntpdpanic: bad pte    | freebsd_panic
            freebsd-early;freebsd-root;em0: uplock order reversal:    | freebsd_lock_order
            freebsd-early;freebsd-root;Warning: memory type widget leaked memory on destroy (2 allocations, 64 bytes leaked). | freebsd_memory_leaked
            """)
    void aFailureAfterTheBootIsRed(String parts, String token) {
        assertThat(boot(parts).tokens()).containsExactly(token);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            uboot;freebsd-early | uboot_running uboot_handover kernel_starting mounting_root userland_running
            netbsd-early        | kernel_starting mounting_root userland_running
            xv6                 | kernel_starting userland_running tests_running
            zephyr;suite        | kernel_running tests_running tests_passed
            esp                 | kernel_starting application_running
            """)
    void thePhasesAreThoseOfTheSystemsThatSpoke(String parts, String phases) {
        assertThat(boot(parts).course().phases()).extracting(Course.Phase::name).isEqualTo(words(phases));
    }
}
