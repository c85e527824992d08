package dev.bootsoak.packs;

import static dev.bootsoak.Judging.BUILT_IN;
import static dev.bootsoak.Judging.measure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.SampleLog;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SoakPackTest {
    @ParameterizedTest
    @CsvSource({"0,", "26,", "64,", "80, userland_frames_lost=80_ceiling=64", "-3, userland_frames_gained=3"})
    void judgesTheLoss(long lost, String token) {
        String log = SampleLog.boot(120, lost);
        BootResult boot = BUILT_IN.boot(log);

        assertThat(measure(boot, "lost")).isEqualTo(lost);
        assertThat(boot.verdict()).isEqualTo(token == null ? Verdict.PASS : Verdict.FAIL);
        assertThat(boot.findings()).extracting(Finding::token).allMatch(found -> found.equals(token));
        assertThat(boot.findings())
                .extracting(Finding::line)
                .allMatch(line -> line == SampleLog.lineOf(log, "USERLAND_DONE="));
    }

    @Test
    void anEarlySampleVoidsTheLossAndExplainsItsSymptoms() {
        BootResult boot = BUILT_IN.boot(SampleLog.sampledEarly(12000, 900)
                .replace("rmap_mismatch=" + SampleLog.hex(0), "rmap_mismatch=" + SampleLog.hex(1))
                .replace("page-table=0x", "page-table=0x" + SampleLog.TASK_EXIT + "\n"));

        assertThat(measure(boot, "lost")).isNull();
        assertThat(boot.tokens())
                .containsExactly(
                        "frame_accounting_sampled_before_userland_finished",
                        "serial_log_interleaved(1_lines)",
                        "mm_rmap_mismatch=1");
        assertThat(boot.findings().get(0).count()).isEqualTo(1);
        assertThat(boot.findings().subList(1, 3))
                .extracting(Finding::causedBy)
                .containsOnly(boot.tokens().get(0));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo STRESS_OK rounds=120",
                "/ # echo STRESS_OK rounds=120",
                "+ echo '[MM] STRESS_OK rounds=120'",
                "root@vm:~# ./stress && printf 'STRESS_OK rounds=120'",
                "vibeos> echo STRESS_OK rounds=120",
                "[HW][SYS] write(ring3): $ grep STRESS_OK rounds=120",
                "[HW][SYS] write(ring3): $ [HW][SYS] write(ring3): echo STRESS_OK rounds=120",
                "[LOGDISK] seq=0x1 [HW][SYS] write(ring3): STRESS_OK rounds=120",
                "/ # echo [    5.204113] a driver speaks\nSTRESS_OK rounds=120",
                "[HW][SYS] write(ring3): $ ec[SCHED] idle\nho STRESS_OK rounds=120",
                "NOT_STRESS_OK rounds=120",
                "STRESS_OKAY rounds=120"
            })
    void echoesAndLookAlikesAreNoMarker(String line) {
        BootResult boot = BUILT_IN.boot(SampleLog.typed(120, 26).replace("STRESS_OK rounds=120", line));

        assertThat(boot.tokens()).containsExactly("stress_run_did_not_finish");
        assertThat(measure(boot, "lost")).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[HW][SYS] write(ring3): $ [HW][SYS] write(ring3): STRESS_OK rounds=120",
                "[HW][SYS] write(ring3): $ echo hi[HW][SYS] write(ring3): STRESS_OK rounds=120",
                "[HW][SYS] write(ring3): STRESS_OK rounds=120[HW][SYS] write(ring3): ",
                "[HW][SYS] write(ring3): STRESS_OK rounds=120[SCHED] task pid=0x1 exited code=0x0",
                "STRESS_OK seed=7 rounds = 120, done",
                "STRESS_OK rounds=120\nSTRESS_OK rounds=0x78"
            })
    void theMarkerCountsWhereverItStands(String line) {
        BootResult boot = BUILT_IN.boot(SampleLog.typed(120, 26).replace("STRESS_OK rounds=120", line));

        assertThat(boot.verdict()).isEqualTo(Verdict.PASS);
        assertThat(measure(boot, "rounds")).isEqualTo(120);
    }

    @Test
    void conflictingCountsAreUnknown() {
        BootResult boot = BUILT_IN.boot(SampleLog.typed(120, 26) + "FRAMES_AT_USERLAND_DONE=5 cache_resident=30\n");

        assertThat(boot.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(boot.doubts().get(0).why()).isEqualTo("done.free has conflicting values: 99944 and 5");
    }

    @Test
    void anUnknownRoundCountIsNoPass() {
        assertThat(BUILT_IN.boot(SampleLog.typed(120, 26).replace(" rounds=120", ""))
                        .verdict())
                .isEqualTo(Verdict.INCONCLUSIVE);
    }

    @Test
    void aHangExplainsAllThatNeverCame() {
        String log = SampleLog.boot(120, 26);
        BootResult boot = BUILT_IN.boot(log.substring(0, log.indexOf(SampleLog.WRITE + "STRESS_OK")));

        assertThat(boot.tokens())
                .containsExactly(
                        "stress_run_did_not_finish", "userland_frame_accounting_missing", "userland_never_finished");
        assertThat(boot.findings())
                .filteredOn(finding -> finding.causedBy() == null)
                .hasSize(1);
        assertThat(boot.findings().get(0).line()).isNull();
        assertThat(boot.findings().get(0).evidence().get(0).text()).contains("pid=" + SampleLog.hex(11));
    }
}
