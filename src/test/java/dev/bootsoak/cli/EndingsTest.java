package dev.bootsoak.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class EndingsTest {
    @TempDir
    Path folder;

    @Test
    void aWaivedExitStatusLetsTheComparisonGoOn() throws IOException {
        Invocation run = new FakeGuest(folder)
                .run(
                        "--rounds 120,12000 --format json --known-issues " + waiver("command_failed"),
                        FakeGuest.START + FakeGuest.FINISH + "exit 33");

        assertThat(run.exit()).isZero();
        assertThat(run.json().at("/boots/1/waived/0/token").asText()).isEqualTo("command_failed");
        assertThat(run.json().at("/comparisons/0/verdict").asText()).isEqualTo("fixed_cost");
    }

    @Test
    void aWaivedTimeoutDoesNotWaiveWhatTheLogLacks() throws IOException {
        Invocation check = Invocation.run(
                "check",
                "src/test/resources/format-1/soak",
                "--format",
                "gate",
                "--known-issues",
                waiver("boot_timed_out"));

        assertThat(check.out()).contains("invariant_failed:stress_run_did_not_finish", "waived=boot_timed_out");
    }

    @ParameterizedTest
    @ValueSource(strings = {"command_failed", "boot_timed_out"})
    void rulesExplainsTheFindingsOfARun(String rule) {
        assertThat(Invocation.run("rules", rule).out())
                .startsWith(rule + " (pack run)")
                .contains("Why", "What to do");
    }

    @Test
    void theRulesForReceiptsAreProved() {
        assertThat(Invocation.run("selftest", "run", "--mutate").out()).startsWith("PASS  3 of 3 rules proved");
    }

    private Path waiver(String rule) throws IOException {
        return Files.writeString(
                folder.resolve("known.json"),
                "{\"schema\": 1, \"issues\": [{\"rule\": \"" + rule + "\", \"reason\": \"expected\"}]}");
    }

    @ParameterizedTest
    @ValueSource(strings = {": >\"$3\"", "rm \"$3\""})
    void aPanicThatWasSeenSurvivesTheLossOfItsLog(String damage) throws IOException {
        FakeGuest guest = new FakeGuest(folder);
        String panic = "echo 'Kernel panic - not syncing: planted' >\"$3\"\n";
        String waitUntilRead = "until [ -s \"${3%/*}/.${3##*/}.seen\" ]; do sleep 0.05; done\n";
        Invocation run = guest.run(
                "--rounds 120 --format gate",
                panic + waitUntilRead + damage + "\n{\n" + FakeGuest.START + FakeGuest.FINISH + "} >>\"$3\"");

        assertThat(run.out()).contains("linux_panic");
        assertThat(guest.firstLog()).content().contains("planted", "STRESS_OK");
    }
}
