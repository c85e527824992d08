package dev.bootsoak.cli;

import static dev.bootsoak.cli.FakeGuest.FINISH;
import static dev.bootsoak.cli.FakeGuest.IDLE;
import static dev.bootsoak.cli.FakeGuest.START;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** A guest with no command line, and no way to exit with 0. */
@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class SmallKernelRunTest {
    @TempDir
    Path folder;

    @Test
    void eachLineIsTypedAtItsOwnPromptWithThePlaceholdersFilledIn() throws IOException {
        FakeGuest guest = new FakeGuest(folder);
        String script =
                "printf 'log'; sleep 0.1; printf 'in: '; read -r user; printf '$ '; read -r load; echo; echo $user $load >>typed\n";
        Invocation run =
                guest.run("--rounds 120,12000 --type login: root --type $ soak-{rounds}", script + START + FINISH);
        assertThat(run.exit()).isZero();
        assertThat(folder.resolve("typed")).hasContent("root soak-120\nroot soak-12000");
        assertThat(guest.firstReceipt().at("/typed/1/text").asText()).isEqualTo("soak-120");
    }

    @Test
    void aTimeoutShowsTheLastLinesAndThePromptThatNeverCame() {
        Invocation run =
                new FakeGuest(folder).run("--rounds 120 --timeout 1 --type login: root", "seq 101 109\n" + IDLE);
        assertThat(run.out()).contains("boot_timed_out", "5 | 105", "9 | 109").doesNotContain("| 104");
        assertThat(run.err()).contains("the prompt 'login:' never came");
    }

    @Test
    void anAcceptedStatusIsNoFailureAlsoLater() throws IOException {
        FakeGuest guest = new FakeGuest(folder);
        assertThat(guest.run("--rounds 120,12000 --ok-status 33", START + FINISH + "exit 33")
                        .exit())
                .isZero();
        assertThat(Invocation.run("compare", guest.out()).exit()).isZero();
        assertThat(guest.run("--rounds 120,12000 --ok-status 33", START + FINISH + "exit 35")
                        .exit())
                .isEqualTo(1);
    }

    @Test
    void aFailedLoadEndsTheBootAfterTheGraceTime() throws IOException {
        FakeGuest guest = new FakeGuest(folder);
        guest.run("--rounds 120 --grace 0", START + "echo STRESS_FAIL: round 3\n" + IDLE);
        assertThat(guest.firstReceipt().at("/end/how").asText()).isEqualTo("finished");
    }

    @Test
    void afterMemoryRunsOutTheAdviceIsFewerRounds() {
        Invocation run = new FakeGuest(folder)
                .run(
                        "--rounds 120,12000",
                        START + "[ $1 = 120 ] || { echo STRESS_FAIL: out of memory; exit; }\n" + FINISH);
        assertThat(run.out()).containsIgnoringWhitespaces("with fewer rounds").doesNotContain("Next:");
    }
}
