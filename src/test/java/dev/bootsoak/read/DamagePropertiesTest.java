package dev.bootsoak.read;

import static dev.bootsoak.Judging.BUILT_IN;
import static dev.bootsoak.Judging.measure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.LinuxLog;
import dev.bootsoak.SampleLog;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class DamagePropertiesTest {
    private static final long LOST = 26;
    private static final long ROUNDS = 12000;
    private static final String VIBEOS = SampleLog.boot(ROUNDS, LOST);
    private static final String LINUX = LinuxLog.soak(ROUNDS, LOST);
    private static final String TYPED = SampleLog.typed(ROUNDS, LOST);
    private static final String PRINTK = "[    5.204113] e1000: eth0 NIC Link is Up\n";

    static Stream<Arguments> logsAndTheirLastMarker() {
        return Stream.of(
                Arguments.of(VIBEOS, "[BOOT] USERLAND_DONE"),
                Arguments.of(LINUX, SampleLog.done(LOST)),
                Arguments.of(TYPED, "=30"));
    }

    @ParameterizedTest
    @MethodSource("logsAndTheirLastMarker")
    void aLogCutAtAnyByteHasItsTrueLossOrNone(String log, String lastMarker) {
        int complete = log.indexOf(lastMarker) + lastMarker.length();
        // Until its first marker is whole, a Linux log is an ordinary boot, and passes as one.
        int soakBegins = log.equals(LINUX) ? log.indexOf("START=") + "START=".length() : 0;
        for (int end = 0; end <= log.length(); end++) {
            BootResult boot = BUILT_IN.boot(log.substring(0, end));

            assertTrueOrUnknown(boot, log.substring(0, end));
            if (end >= soakBegins && end < complete) {
                assertThat(boot.verdict()).as(log.substring(0, end)).isNotEqualTo(Verdict.PASS);
            }
        }
    }

    static Stream<Arguments> logsAndIntruders() {
        return Stream.of(
                Arguments.of(VIBEOS, SampleLog.WRITE + "42 apples\n"),
                Arguments.of(VIBEOS, SampleLog.WRITE + "a"),
                Arguments.of(VIBEOS, "[NET] link up\n[NET] lease=0x1\n"),
                Arguments.of(VIBEOS, " FATAL: double fault, halting\n"),
                Arguments.of(LINUX, PRINTK),
                Arguments.of(LINUX, "e1000: eth0 NIC Link is Up\n"),
                Arguments.of(LINUX, "8021q: adding VLAN 0\n"),
                Arguments.of(TYPED, PRINTK),
                Arguments.of(TYPED, SampleLog.TASK_EXIT + "\n"));
    }

    @ParameterizedTest
    @MethodSource("logsAndIntruders")
    void aMessageSplicedInAtAnyOffsetLeavesTheTrueLossOrNone(String log, String intruder) {
        int last = log.indexOf('\n', log.indexOf("cache_resident"));
        for (int at = log.indexOf("FRAMES_AT") - (log.equals(TYPED) ? 0 : 5); at <= last; at++) {
            String spliced = log.substring(0, at) + intruder + log.substring(at);
            BootResult boot = BUILT_IN.boot(spliced);

            assertThat(measure(boot, "lost")).as(spliced).isIn(LOST, null);
            if (intruder.startsWith("[") && intruder.endsWith("\n")) {
                assertTrueOrUnknown(boot, spliced);
            }
        }
    }

    @Test
    void aKernelMessageInAnyPlaceOfAMarkerIsUndone() {
        for (String marker : List.of("[MM] FRAMES_AT_USERLAND_START", "STRESS_OK", "[MM] FRAMES_AT_USERLAND_DONE")) {
            int start = LINUX.indexOf(marker);
            for (int at = start; at <= LINUX.indexOf('\n', start); at++) {
                String spliced = LINUX.substring(0, at) + PRINTK + PRINTK + LINUX.substring(at);
                BootResult boot = BUILT_IN.boot(spliced);

                assertThat(boot.verdict()).as(spliced).isEqualTo(Verdict.PASS);
                assertThat(List.of(measure(boot, "rounds"), measure(boot, "lost")))
                        .containsExactly(ROUNDS, LOST);
            }
        }
    }

    private static void assertTrueOrUnknown(BootResult boot, String log) {
        assertThat(measure(boot, "lost")).as(log).isIn(LOST, null);
        assertThat(measure(boot, "rounds")).as(log).isIn(ROUNDS, null);
    }
}
