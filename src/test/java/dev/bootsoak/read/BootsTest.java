package dev.bootsoak.read;

import static dev.bootsoak.Judging.BUILT_IN;
import static dev.bootsoak.Judging.measure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.LinuxLog;
import dev.bootsoak.SampleLog;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Evidence;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BootsTest {
    private static final String BOOT = SampleLog.boot(120, 26);

    @Test
    void bannersAndSecondStartsOpenBoots() {
        List<BootResult> boots =
                BUILT_IN.boots(BOOT + SampleLog.boot(1200, 27) + LinuxLog.soak(120, 5) + SampleLog.typed(9, 1));

        assertThat(boots).extracting(boot -> measure(boot, "lost")).containsExactly(26L, 27L, 5L, 1L);
        assertThat(boots).extracting(BootResult::boot).containsExactly(1, 2, 3, 4);
        assertThat(boots).allMatch(boot -> boot.findings().isEmpty());
    }

    @Test
    void noValueCrossesFromOneBootToTheNext() {
        String head = BOOT.substring(0, BOOT.indexOf(SampleLog.WRITE));
        String withoutStart = BOOT.replaceFirst(".*USERLAND_START=.*\n", "");

        assertThat(BUILT_IN.boots(head + withoutStart))
                .extracting(boot -> measure(boot, "lost"))
                .containsExactly(null, null);
        assertThat(BUILT_IN.boots(BOOT.substring(head.length()) + head))
                .extracting(boot -> measure(boot, "lost"))
                .containsExactly(null, null);
    }

    @Test
    void aKernelStartedWithoutItsBootloaderIsStillANewBoot() {
        assertThat(BUILT_IN.boots(BOOT + BOOT.substring(BOOT.indexOf("[HW] early"))))
                .hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({
        "STRESS_0K rounds=120",
        "STERSS_OK rounds=120",
        "stress_ok rounds=120",
        "STRES_OK rounds=120",
        "$ echo STRESS_OK"
    })
    void anAbsentMarkerShowsItsNearestMiss(String line) {
        BootResult boot =
                BUILT_IN.boot("stress test\n" + SampleLog.typed(120, 26).replace("STRESS_OK rounds=120", line));

        assertThat(boot.findings().get(0).evidence()).containsExactly(new Evidence(Evidence.Role.NEAR_MISS, 3, line));
    }

    @Test
    void withNoNearMissItShowsTheLastLine() {
        BootResult boot = BUILT_IN.boot("FRAMES_AT_USERLAND_START=9\nmounting disks\n\n");

        assertThat(boot.findings().get(0).evidence())
                .containsExactly(new Evidence(Evidence.Role.LAST_LINE, 2, "mounting disks"));
    }
}
