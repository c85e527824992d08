package dev.bootsoak.pack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.receipt.Verification;
import dev.bootsoak.report.Report;
import dev.bootsoak.report.SelfTestReport;
import dev.bootsoak.selftest.Proof;
import dev.bootsoak.selftest.SelfTest;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What users stored with an earlier release keeps working. */
class StoredFormatsTest {
    @ParameterizedTest
    @CsvSource({"every-statement, 4", "for-run, 1"})
    void aFormatOnePackLoadsAndItsExamplesHold(String pack, int rules) {
        SelfTest test =
                SelfTest.run(List.of(new PackLoader(16).load("src/test/resources/format-1/" + pack + ".rules")), false);

        assertThat(test.passed()).as(SelfTestReport.text(test, false)).isTrue();
        assertThat(test.count(Proof.Status.PROVED)).isEqualTo(rules);
    }

    @Test
    void aSchemaOneReceiptIsVerifiedAndApplied() {
        Report report = Bootsoak.builder().build().check(Path.of("src/test/resources/format-1/run"));

        assertThat(report.receipts()).singleElement().isInstanceOf(Verification.Verified.class);
        assertThat(report.tokens()).containsExactly("command_failed");
    }
}
