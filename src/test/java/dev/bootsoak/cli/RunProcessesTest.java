package dev.bootsoak.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** No process outlives a run, and no other process is touched. */
@EnabledOnOs(OS.LINUX)
@Timeout(120)
class RunProcessesTest {
    /** A child, one that ignores SIGTERM, an orphan in a session of its own, and one with no environment too. */
    private static final String BROOD = FakeGuest.START + """
            sleep 600 & echo $! >>pids
            (trap '' TERM; exec sleep 600) & echo $! >>pids
            (setsid sleep 600 >/dev/null 2>&1 & echo $! >>pids)
            (env -i setsid sleep 600 & echo $! >>pids)
            touch ready
            """;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"wait", "exit 0"})
    void noneOutlivesATimeoutOrTheCommand(String end) throws Exception {
        Process bystander = new ProcessBuilder("sleep", "600").start();
        try {
            new FakeGuest(folder).run("--rounds 120 --timeout 2", BROOD + end);

            assertThatTheBroodIsGone();
            assertThat(bystander.isAlive()).isTrue();
        } finally {
            bystander.destroy();
        }
    }

    @Test
    void noneOutlivesSigtermAndTheLogIsKept() throws Exception {
        FakeGuest guest = new FakeGuest(folder);
        List<String> command = new ArrayList<>(List.of(
                System.getProperty("java.home") + "/bin/java",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(guest.arguments("--rounds 120,12000", BROOD + "wait"));
        Process bootsoak = new ProcessBuilder(command)
                .redirectOutput(folder.resolve("report").toFile())
                .start();
        while (Files.notExists(folder.resolve("ready")) && bootsoak.isAlive()) {
            Thread.sleep(20);
        }

        bootsoak.toHandle().destroy();

        assertThat(bootsoak.waitFor()).isEqualTo(128 + 15);
        assertThatTheBroodIsGone();
        assertThat(folder.resolve("report")).isEmptyFile();
        assertThat(guest.firstLog()).content().contains("FRAMES_AT_USERLAND_START");
        assertThat(guest.firstReceipt().at("/end/how").asText()).isEqualTo("interrupted");
        assertThat(Invocation.run("compare", guest.out()).exit()).isEqualTo(3);
    }

    /** A zombie has no command, and in a container nothing may reap it. */
    private void assertThatTheBroodIsGone() throws IOException {
        assertThat(Files.readAllLines(folder.resolve("pids")))
                .hasSize(4)
                .allSatisfy(pid -> assertThat(ProcessHandle.of(Long.parseLong(pid))
                                .flatMap(process -> process.info().command()))
                        .isEmpty());
    }
}
