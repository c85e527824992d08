package example;

import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.report.Report;
import dev.bootsoak.report.TextReport;
import dev.bootsoak.rules.Verdict;
import java.util.List;
import org.junit.jupiter.api.Test;

class SoakTest {
    private final Bootsoak bootsoak = Bootsoak.builder().build();

    @Test
    void aFixedCostPasses() {
        Report report = bootsoak.compare(List.of(boot(120, 26), boot(12000, 28)));

        assertEquals(Verdict.PASS, report.verdict(), TextReport.render(report, false));
    }

    @Test
    void aLeakFails() {
        Report report = bootsoak.compare(List.of(boot(120, 26), boot(12000, 56)));

        assertEquals(List.of("loss_grows_with_rounds=30"), report.tokens());
    }

    private static LogSource boot(int rounds, int lost) {
        return LogSource.ofText(rounds + ".log", """
                FRAMES_AT_USERLAND_START=1000
                STRESS_OK rounds=%d
                FRAMES_AT_USERLAND_DONE=%d cache_resident=0
                """.formatted(rounds, 1000 - lost));
    }
}
