package dev.bootsoak.read;

import static dev.bootsoak.Judging.BUILT_IN;
import static dev.bootsoak.Judging.measure;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.Judging;
import dev.bootsoak.SampleLog;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class NumbersTest {
    private static final String UP_TO_THE_LAST_NUMBER = "FRAMES_AT_USERLAND_START=" + SampleLog.hex(1000)
            + "\nSTRESS_OK rounds=120\nFRAMES_AT_USERLAND_DONE=944 cache_resident=";

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'30\n'",
                "'0x1e\n'",
                "'0X1E\n'",
                "0x000000000000001e",
                "'30 '",
                "'30, more\n'",
                "'0x1e frames\n'",
                "'0x0000000\ufffd00000001e\n'",
                "'30 cache_resident=0x1e\n'"
            },
            ignoreLeadingAndTrailingWhitespace = false)
    void readsAWholeNumber(String ending) {
        assertThat(measure(BUILT_IN.boot(UP_TO_THE_LAST_NUMBER + ending), "lost"))
                .isEqualTo(26);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "'\n'|has no value",
                "'030\n'|has leading zeros and no 0x, so it may be decimal or hex: '030'",
                "'0x\n'|is not a plain number: '0x'",
                "'-30\n'|is not a plain number: '-30'",
                "'1,030\n'|is not a plain number: '1,030'",
                "'1 030\n'|is not a plain number: '1 030'",
                "'3.0\n'|is not a plain number: '3.0'",
                "'30k\n'|is not a plain number: '30k'",
                "'0x00000000000e1000: link up\n'|is not a plain number: '0x00000000000e1000:'",
                "'18446744073709551616\n'|does not fit in 64 bits",
                "'0x10000000000000000\n'|does not fit in 64 bits",
                "30|may be cut short: the file ends there with no line end",
                "0x000000000000001|may be cut short: the file ends there with no line end",
                "'0x000000000000001\n'|is damaged: the kernel prints 16 hex digits, and it has 15",
                "'0x0 FATAL: x\n'|is damaged: the kernel prints 16 hex digits, and it has 1",
                "'3\ufffd0\n'|has line noise among its digits",
                "'3[SCHED] x\n'|is cut short by another message",
                "'30 cache_resident=31\n'|has two different values on its line"
            })
    void saysWhyANumberIsUnknown(String ending, String why) {
        BootResult boot = BUILT_IN.boot(UP_TO_THE_LAST_NUMBER + ending);

        assertThat(measure(boot, "lost")).isNull();
        assertThat(boot.tokens()).containsExactly("userland_frame_accounting_missing");
        assertThat(boot.findings().get(0).notes()).containsExactly("line 3: cache_resident " + why);
    }

    @Test
    void aKernelMayPrintNarrowerNumbersThroughout() {
        String log =
                "FRAMES_AT_USERLAND_START=0x000003e8\nSTRESS_OK rounds=1\nFRAMES_AT_USERLAND_DONE=0x000003ce cache_resident=0x00000000\n";

        assertThat(measure(BUILT_IN.boot(log), "lost")).isEqualTo(26);
    }

    @ParameterizedTest
    @CsvSource({"took 90", "took 9000 m"})
    void aLineThatBreaksOffAtItsNumberIsNotDropped(String last) {
        Judging judging = Judging.with("event e = \"took {ms} ms\"\nrule r {\neach e\nrequire ms < 50\n}");

        assertThat(judging.boot("took 5 ms\n" + last).verdict())
                .isEqualTo(last.endsWith("m") ? Verdict.FAIL : Verdict.INCONCLUSIVE);
    }

    @Test
    void aPatternCanTakeUnitsAndBareHex() {
        Judging judging = Judging.with(
                "event e = \"rss:{kb}kB at {address:hex}\"\nmeasure kb = e.kb\nmeasure address = e.address");
        BootResult boot = judging.boot("rss:196424kB at 00ff1a\n");

        assertThat(measure(boot, "kb")).isEqualTo(196424);
        assertThat(measure(boot, "address")).isEqualTo(0xff1a);
    }
}
