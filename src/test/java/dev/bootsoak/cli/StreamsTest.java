package dev.bootsoak.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StreamsTest {
    private static final String LOG = "fixtures/fixed-cost-120.log";

    private final StringWriter err = new StringWriter();
    private final AtomicLong clock = new AtomicLong();

    @Test
    void aClosedPipeIsSilentAndNoPass() {
        assertThat(run(failing("Broken pipe"), 0, "check", LOG)).isEqualTo(2);
        assertThat(err).hasToString("");
    }

    @Test
    void aFullDiskIsNamed() {
        assertThat(run(failing("No space left on device"), 0, "check", LOG)).isEqualTo(2);
        assertThat(err.toString())
                .startsWith("bootsoak: cannot write to standard output: ")
                .contains("space left");
    }

    @Test
    void helpThatCannotBeWrittenIsNoPass() {
        assertThat(run(failing("No space left on device"), 0, "--help")).isEqualTo(2);
    }

    @Test
    void aLongJobShowsProgressAndClearsIt(@TempDir Path folder) throws IOException {
        Path log = Files.writeString(folder.resolve("long.log"), Invocation.synth("--rounds 100000"));

        assertThat(run(OutputStream.nullOutputStream(), 300, "triage", log.toString()))
                .isZero();
        assertThat(err.toString())
                .contains("\rbootsoak: read 1 of 3 MB")
                .endsWith(" of 3 MB\r" + " ".repeat("bootsoak: read 3 of 3 MB".length()) + "\r");
    }

    @Test
    void aShortJobShowsNoProgress() {
        assertThat(run(OutputStream.nullOutputStream(), 1, "check", LOG)).isZero();
        assertThat(err).hasToString("");
    }

    @Test
    void theVersionNamesTheBuild() {
        assertThat(Invocation.run("--version").out()).matches("bootsoak \\d+\\.\\d+\\.\\d+(\\+[\\w.-]+)?\\R");
    }

    private int run(OutputStream out, long millisPerRead, String... args) {
        PrintWriter terminal = new PrintWriter(err, true);
        ProgressLine progress = new ProgressLine(terminal, () -> clock.addAndGet(millisPerRead));
        return Main.run(new Console(InputStream.nullInputStream(), out, terminal, false, progress), args);
    }

    private static OutputStream failing(String reason) {
        return new OutputStream() {
            @Override
            public void write(int any) throws IOException {
                throw new IOException(reason);
            }
        };
    }
}
