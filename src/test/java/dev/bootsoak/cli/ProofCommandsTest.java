package dev.bootsoak.cli;

import static dev.bootsoak.cli.Invocation.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ProofCommandsTest {
    private static final String EARLY = "frame_accounting_sampled_before_userland_finished";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            early-sample-12000 | EARLY | 0 | FIRED  EARLY fired in 1 of 1 boot
            early-sample-12000 | panic | 1 | NOT FIRED  panic passed;  Fired instead: EARLY
            early-sample-12000 | userland_frames_lost | 1 | NOT FIRED  userland_frames_lost could not tell
            fixed-cost-120 | EARLY | 1 | NOT FIRED  EARLY passed;  No other rule fired.
            fixed-cost-120 | linux_panic | 1 | NOT FIRED  linux_panic did not apply
            """)
    void expectPassesOnlyIfThatRuleFired(String fixture, String rule, int exit, String start) throws IOException {
        Object[] args = {
            "check", "fixtures/" + fixture + ".log", "--expect", rule.replace("EARLY", EARLY), "--format=text"
        };
        Invocation text = run(args);
        args[4] = "--format=json";
        Invocation json = run(args);

        assertThat(text.out()).startsWith(start.replace("EARLY", EARLY).replace(';', '\n'));
        assertThat(text.exit()).isEqualTo(json.exit()).isEqualTo(exit);
        assertThat(json.json().at("/expectation/fired").asBoolean()).isEqualTo(exit == 0);
    }

    @Test
    void coverageCountsEachOutcomeAndMarksWhatNeverApplied() throws IOException {
        String[] logs = {"fixtures/early-sample-12000.log", "fixtures/fixed-cost-120.log"};
        JsonNode json = run("coverage", logs[0], logs[1], "--format", "json").json();

        assertThat(json.get("rules"))
                .extracting(JsonNode::toString)
                .contains(
                        "{\"rule\":\"userland_frames_lost\",\"pack\":\"soak\",\"passed\":1,\"failed\":0,\"unknown\":1,\"not_applicable\":0,\"never_applied\":false}",
                        "{\"rule\":\"linux_panic\",\"pack\":\"linux\",\"passed\":0,\"failed\":0,\"unknown\":0,\"not_applicable\":2,\"never_applied\":true}");
        assertThat(run("coverage", logs[0], logs[1]).out())
                .containsPattern("\n +1 +1 +0 +0  " + EARLY + "\n")
                .containsPattern("\nNEVER +0 +0 +0 +2  net_sock_fd_aba\n")
                .contains("Pack linux applied to 0 boots");
    }

    @Test
    void selftestExitsOneForASurvivor(@TempDir Path folder) throws IOException {
        Path pack = Files.writeString(
                folder.resolve("p.rules"), "pack p\nevent a = \"A {n}\"\nrule r {\nrequire a.n == 0\nfails \"A 5\"\n}");
        Invocation mutated = run("selftest", pack, "--mutate", "--format", "json");

        assertThat(run("selftest", pack).exit()).isZero();
        assertThat(mutated.exit()).isEqualTo(1);
        assertThat(mutated.json().at("/rules/0/survivors/0/place").asText()).isEqualTo(pack + ":4:1");
    }
}
