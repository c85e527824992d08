package dev.bootsoak.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.Programs;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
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
        assertThat(folder.resolve("report")).content().contains("interrupted before this boot had finished");
        assertThat(guest.firstLog()).content().contains("FRAMES_AT_USERLAND_START");
        assertThat(guest.firstReceipt().at("/end/how").asText()).isEqualTo("interrupted");
        assertThat(Invocation.run("compare", guest.out()).exit()).isEqualTo(3);
    }

    @Test
    void aProcessWhoseMainThreadHasExitedIsEndedToo() throws Exception {
        Path source = Files.writeString(folder.resolve("lingers.c"), """
      #include <pthread.h>
      #include <unistd.h>
      static void *linger(void *unused) { sleep(600); return unused; }
      int main(void) { pthread_t thread; pthread_create(&thread, 0, linger, 0); pthread_exit(0); }
      """);
        assertThat(new ProcessBuilder(
                                Programs.require("cc").toString(),
                                "-pthread",
                                "-o",
                                folder.resolve("lingers").toString(),
                                source.toString())
                        .start()
                        .waitFor())
                .isZero();
        new FakeGuest(folder).run("--rounds 120", "(setsid ./lingers & echo $! >pid); sleep 0.3");
        File threads =
                new File("/proc/" + Files.readString(folder.resolve("pid")).strip() + "/task");
        assertThat(Objects.requireNonNullElse(threads.list(), new String[0])).hasSizeLessThan(2);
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
