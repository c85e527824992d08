package dev.bootsoak.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.Judging;
import dev.bootsoak.capture.LogException;
import dev.bootsoak.report.JsonReport;
import dev.bootsoak.report.Report;
import dev.bootsoak.report.TextReport;
import dev.bootsoak.rules.BootResult;
import java.util.List;

/** For scripts/fuzz: any bytes are judged or refused, and the prefilter changes nothing. */
public final class LogFuzzer {
    private LogFuzzer() {}

    public static void fuzzerTestOneInput(byte[] log) {
        try {
            List<BootResult> boots = Judging.BUILT_IN.boots(log);
            Report report = new Report(boots, List.of());

            assertThat(boots).isEqualTo(Judging.UNFILTERED.boots(log));
            assertThat(TextReport.render(report, false) + JsonReport.render(report))
                    .doesNotContain("\u001b", "\0");
        } catch (LogException refused) {
            assertThat(refused).hasMessageContaining("test.log");
        }
    }
}
