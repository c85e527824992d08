package dev.bootsoak.pack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.report.SelfTestReport;
import dev.bootsoak.selftest.Proof;
import dev.bootsoak.selftest.SelfTest;
import java.util.List;
import org.junit.jupiter.api.Test;

/** What users stored with an earlier release keeps working. */
class StoredFormatsTest {
    @Test
    void aFormatOnePackLoadsAndItsExamplesHold() {
        SelfTest test = SelfTest.run(
                List.of(new PackLoader(16).load("src/test/resources/format-1/every-statement.rules")), false);

        assertThat(test.passed()).as(SelfTestReport.text(test, false)).isTrue();
        assertThat(test.count(Proof.Status.PROVED)).isEqualTo(4);
    }
}
