package dev.bootsoak.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.bootsoak.SampleLog;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.receipt.Sha256;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class ReceiptsTest {
    @TempDir
    Path folder;

    private FakeGuest guest;

    @BeforeEach
    void runASoakThatNeedsItsOwnCeiling() {
        guest = new FakeGuest(folder);
        assertThat(guest.run("--rounds 120,12000 --ceiling 100", FakeGuest.START + FakeGuest.finish("80"))
                        .exit())
                .isZero();
    }

    @Test
    void aReceiptRecordsTheBootAndNothingOfTheEnvironment() throws IOException {
        JsonNode receipt = guest.firstReceipt();

        assertThat(receipt.fieldNames())
                .toIterable()
                .containsExactly(
                        "schema",
                        "bootsoak",
                        "command",
                        "rounds",
                        "seed",
                        "timeout_seconds",
                        "options",
                        "packs",
                        "started",
                        "end",
                        "labels",
                        "known_issues",
                        "limits",
                        "kernel");
        assertThat(receipt.get("command")).map(JsonNode::asText).endsWith("120", "1");
        assertThat(receipt.at("/packs/soak").asText())
                .isEqualTo(Sha256.of(Path.of("src/main/resources/dev/bootsoak/pack/soak.rules")));
        assertThat(receipt.at("/end/log_sha256").asText()).isEqualTo(Sha256.of(guest.firstLog()));
        assertThat(receipt.at("/end/exit_status").intValue()).isZero();
        assertThat(receipt.toString()).doesNotContain(System.getenv("PATH"));
    }

    @Test
    void theOptionsOfTheRunApplyLaterUnlessOverruled() {
        Invocation later = Invocation.run("compare", guest.out());

        assertThat(later.exit()).isZero();
        assertThat(later.out()).contains("--set ceiling=100");
        assertThat(Invocation.run("compare", guest.out(), "--ceiling", "64").exit())
                .isEqualTo(1);
    }

    @Test
    void runsWithDifferentOptionsAreNotMixed() {
        guest.run("--rounds 120", FakeGuest.START + FakeGuest.FINISH);
        assertThat(Invocation.run("compare", guest.out()).err()).contains("different options");
    }

    @Test
    void aShellsStarBringsNoReceiptAsALog() throws IOException {
        assertThat(Invocation.run("check", guest.firstLog(), LogSource.receiptOf(guest.firstLog()))
                        .exit())
                .isZero();
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "(?s).* | '' | no schema number",
                "(?s).{9}$ | '' | not valid JSON",
                "schema. : 1 | schema\" : 2 | it has schema 2",
                "exited | vanished | end.how",
                "exit_status. : 0 | exit_status\" : null | end",
                "log_sha256. : . | log_sha256\" : \"0 | the log has changed"
            })
    void aDamagedReceiptIsUnverifiedAndNoPass(String regex, String replacement, String reason) throws IOException {
        Path receipt = LogSource.receiptOf(guest.firstLog());
        Files.writeString(receipt, Files.readString(receipt).replaceFirst(regex, replacement));

        assertThatTheFirstIsUnverified(reason);
    }

    @Test
    void aChangedLogIsUnverified() throws IOException {
        Files.writeString(guest.firstLog(), SampleLog.typed(120, 79));
        assertThatTheFirstIsUnverified("the log has changed");
    }

    @Test
    void aDeletedLogIsMissed() throws IOException {
        Files.delete(guest.firstLog());
        assertThatTheFirstIsUnverified("its log is gone");
    }

    private void assertThatTheFirstIsUnverified(String reason) throws IOException {
        Invocation later = Invocation.run("check", guest.out(), "--format", "json");

        assertThat(later.json().at("/receipts/0/status").asText()).isEqualTo("unverified");
        assertThat(later.json().at("/receipts/0/reason").asText()).contains(reason);
        assertThat(later.json().at("/receipts/0/exit_status").isNull()).isTrue();
        assertThat(Invocation.run("check", guest.out(), "--ceiling", "100").exit())
                .isEqualTo(3);
    }
}
