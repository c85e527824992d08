package dev.bootsoak.packs;

import static dev.bootsoak.Judging.BUILT_IN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.SampleLog;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Verdict;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VibeosPackTest {
    private static final String HEALTHY = SampleLog.boot(120, 26);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [MEM] MUSTBEZERO | mm | frames_leaked frames_double_put poison_hits double_allocs free_while_mapped fork_undercounted rmap_mismatch rmap_cycles rmap_missing_remove | rmap_peak rmap_exhausted rmap_mm_x
            [IO] MUSTBEZERO | io | medium short timeout bad_request out_of_range barriers_failed register_refused | oor_lba
            [IO] WAITS | io | blk_timeouts net_tx_timeouts | polls
            [TASKS] MUSTBEZERO | task | illegal_transition use_after_publish brand_new |
            [MM] SWAP MUSTBEZERO | swap | double_free out_of_range slot_leaked | reads
            [MM] SWAP_CHECK MUSTBEZERO | swap | read_mismatch | checked
            [CONSOLE] MUSTBEZERO | console | bad_unlocks stuck | stuck_owner
            [ABI] MUSTBEZERO | abi | unexpected_unimplemented deferred | probes refused last_nr deferred_nr
            [NET] MUSTBEZERO | net | sock_stale_parent sock_fd_aba | sockets
            [USB] ports=0x7 MUSTBEZERO | usb | babble | resets
            [MEM] MUSTBEZERO | mm | brand_new | rmap_peak
            MUSTBEZERO | mm | frames_leaked rmap_mismatch | rmap_peak
            """)
    void eachCounterFailsAloneAndHealthyOnesNever(String start, String prefix, String zeros, String healthy) {
        List<String> counters = Arrays.asList(zeros.split(" "));
        String rest = healthy == null ? "" : " " + healthy.replace(" ", "=0x9 ") + "=0x9";
        for (String broken : counters) {
            String fields = counters.stream()
                    .map(name -> " " + name + "=" + SampleLog.hex(name.equals(broken) ? 18 : 0))
                    .collect(Collectors.joining());
            BootResult boot = BUILT_IN.boot(HEALTHY + start + fields + rest + "\n");

            assertThat(boot.tokens()).containsExactly(prefix + "_" + broken + "=18");
            assertThat(boot.findings().get(0).rule()).isEqualTo(prefix + "_" + broken);
            assertThat(boot.findings().get(0).count()).isEqualTo(1);
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            [GUI] MUSTBEZERO a=0x0 MUSTBEZERO b=0x2 cow_resolved=0x5 | gui_b=2
            reason=invariant_failed:mm_rmap_mismatch=1,io_short=2 | mm_rmap_mismatch=1 io_short=2
            [HW][SYS] write(ring3): open[NET] MUSTBEZERO sock_fd_aba=0x1 | net_sock_fd_aba=1
            mm_rmap_mismatch=0 mm_rmap_peak=5 |
            [MM] COW_STATS bad_unlocks=0x1 out_of_range=0x1 | console_unlock_by_non_owner=1
            [MEM] cpu=0x1 cache_hits=0x1 evicted=0x4 cache_misses=0x0 | cache_not_exercised hits=1 misses=0
            [MEM] largest_free_run=0x0 frames (0x0 bytes contiguous) | mm_no_contiguous_memory_left
            [CRASH] recorded pid=0x1 sig=0xb exe=EFI/BOOT/MY_SELFTEST.ELF | unexpected_cpu_fault
            [CLI] Halt FATAL: double fault, halting | panic
            [HW][SYS] write(ring3): $ ls [LOG][FATAL] PANIC: oops | panic
            [HW][SYS] write(ring3): echo test passed [MM] POISON_BROKEN | use_after_free_detected
            vibeos> crash [LOG][ERROR] disk gone | kernel_reported_problems(1)
            vibeos> echo [LOG][FATAL] only typed |
            FATAL: double fault, hal | panic
            MUSTBEZERO double_free=0 slot_leaked=1 | swap_slot_leaked=1
            [MEM] MUSTBEZERO frames_leaked=0x0 mode=strict |
            """)
    void readsALineAddedToAHealthyBoot(String line, String tokens) {
        BootResult boot = BUILT_IN.boot(HEALTHY + line + "\n");

        assertThat(String.join(" ", boot.tokens())).isEqualTo(tokens == null ? "" : tokens);
        assertThat(boot.verdict()).isEqualTo(tokens == null ? Verdict.PASS : Verdict.FAIL);
    }

    @Test
    void anUnreadableCounterIsNotZero() {
        assertThat(BUILT_IN.boot(HEALTHY + "[NET] MUSTBEZERO sock_fd_aba=0x\n").verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void aCutCounterLineIsNoPass() {
        String start = "[NET] MUSTBEZERO sock_stale_parent=" + SampleLog.hex(0);

        assertThat(BUILT_IN.boot(HEALTHY + start + "\n").verdict()).isEqualTo(Verdict.PASS);
        assertThat(BUILT_IN.boot(HEALTHY + start).verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(BUILT_IN.boot(HEALTHY + start + " sock_fd_ab").verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(BUILT_IN.boot(HEALTHY + SampleLog.WRITE + "x" + start + " " + SampleLog.WRITE + "ysock_fd_aba=0x1\n")
                        .verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void anEarlyHangIsTheCauseOfTheMissingMarkers() {
        assertThat(BUILT_IN.boot("[HW] early init: loading GDT\n").findings())
                .filteredOn(finding -> finding.causedBy() == null)
                .extracting(Finding::token)
                .containsExactly("kernel_never_finished_booting");
    }

    @Test
    void aTagAloneDoesNotSelectThePack() {
        assertThat(BUILT_IN.boot("[MM] " + SampleLog.typed(120, 26)).packs()).containsExactly("soak");
    }

    @Test
    void aFragmentIsNeitherBlamedForTheSoakNorPassed() {
        assertThat(BUILT_IN.boot("mm_rmap_mismatch=1\n").tokens()).containsExactly("mm_rmap_mismatch=1");
        assertThat(BUILT_IN.boot("mm_rmap_mismatch=0\n").verdict()).isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void aPanicInAFragmentIsRed() {
        assertThat(BUILT_IN.boot(SampleLog.typed(120, 26) + "[LOG][FATAL] PANIC: x\n")
                        .tokens())
                .containsExactly("panic");
    }

    @Test
    void aWholeBootWithNoMarkersIsRed() {
        assertThat(BUILT_IN.boot("[BOOT] VibeOS UEFI Bootloader M2\n").tokens())
                .contains("userland_frame_accounting_missing");
    }

    @Test
    void aKernelThatPrintsNoMarkersIsNotSaidToHang() {
        assertThat(BUILT_IN.boot("[HW] early init: loading GDT\n[BOOT] BOOT_OK\n[BOOT] CLI_READY\n")
                        .findings())
                .extracting(Finding::causedBy)
                .containsExactly(null, "userland_frame_accounting_missing");
    }

    @Test
    void aKernelFaultExplainsThePanicThatItCaused() {
        BootResult boot = BUILT_IN.boot(
                HEALTHY + "[HW][TRAP] cpu=0x0 vector=0xe cs=0x8\n[LOG][FATAL] PANIC: unrecoverable CPU exception\n");

        assertThat(boot.tokens()).containsExactly("unexpected_cpu_fault", "panic");
        assertThat(boot.findings()).extracting(Finding::causedBy).containsExactly(null, "unexpected_cpu_fault");
    }
}
