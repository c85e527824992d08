package dev.bootsoak.cli;

import dev.bootsoak.capture.LogSource;
import dev.bootsoak.pack.TextFiles;
import dev.bootsoak.rules.Setup;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --output} option, and the writing of results. */
final class Output {
    @Option(names = "--output", paramLabel = "FILE", description = "Write the result here, not to standard output.")
    private @Nullable Path file;

    Output() {}

    Output(Path file) {
        this.file = file;
    }

    void checkDiffersFrom(Output other) {
        Path target = target();
        Path otherTarget = other.target();
        if (target != null
                && otherTarget != null
                && target.toAbsolutePath()
                        .normalize()
                        .equals(otherTarget.toAbsolutePath().normalize())) {
            throw new UsageException(target + " is named for two results; give each a file of its own");
        }
    }

    boolean wantsColour(Console console) {
        return console.colour() && target() == null;
    }

    /** Refuses before any work is done. */
    void checkIsNoInput(Setup setup, List<LogSource> logs) {
        checkIsNoneOf(Stream.concat(
                setup.packFiles().stream(),
                logs.stream()
                        .map(LogSource::file)
                        .filter(Objects::nonNull)
                        .flatMap(log -> Stream.of(log, LogSource.receiptOf(log)))));
    }

    void checkIsNoneOf(Stream<Path> inputs) {
        Path target = target();
        if (target != null && Files.isRegularFile(target) && inputs.anyMatch(input -> isSameFile(input, target))) {
            throw new UsageException("--output " + target + " is one of the inputs; choose another file");
        }
    }

    /** For a command whose work would be slow to repeat. */
    void checkIsWritable() {
        Path target = target();
        if (target != null) {
            Path folder = target.toAbsolutePath().resolveSibling("");
            if (Files.isDirectory(target) || !Files.isWritable(Files.exists(target) ? target : folder)) {
                throw new UsageException("cannot write " + target + ": it needs a writable file in an existing folder");
            }
        }
    }

    void removeEarlierResult() {
        Path target = target();
        if (target != null) {
            StaleOutput.remove(List.of("--output", target.toString()));
        }
    }

    void write(Console console, String text) {
        stream(console, sink -> sink.accept(text));
    }

    /** Writes what the producer gives as it comes. A file is opened at the first text, so a failed start leaves it alone. */
    void stream(Console console, Consumer<Consumer<String>> producer) {
        try (Sink sink = new Sink(console)) {
            producer.accept(sink);
            sink.accept("");
        } catch (IOException problem) {
            throw unwritable(problem);
        } catch (UncheckedIOException problem) {
            throw unwritable(Objects.requireNonNull(problem.getCause()));
        }
    }

    private @Nullable Path target() {
        return file == null || file.toString().equals("-") ? null : file;
    }

    private RuntimeException unwritable(IOException problem) {
        if (target() == null && Objects.equals(problem.getMessage(), "Broken pipe")) {
            return new ReaderLeft();
        }
        return new UsageException("cannot write " + Objects.requireNonNullElse(target(), "to standard output") + ": "
                + TextFiles.reason(problem));
    }

    private static boolean isSameFile(Path input, Path target) {
        try {
            return Files.isSameFile(input, target);
        } catch (IOException missingInput) {
            return false;
        }
    }

    /** Standard output was closed, as by {@code head}. That is no pass, and needs no message. */
    static final class ReaderLeft extends RuntimeException {
        private static final long serialVersionUID = 1L;
    }

    private final class Sink implements Consumer<String>, AutoCloseable {
        private final Console console;
        private @Nullable Writer writer;

        Sink(Console console) {
            this.console = console;
        }

        @Override
        public void accept(String text) {
            try {
                if (writer == null) {
                    Path target = target();
                    if (target == null) {
                        console.progress().end();
                    }
                    OutputStream out = target == null ? console.out() : Files.newOutputStream(target);
                    writer = new BufferedWriter(new OutputStreamWriter(out, StandardCharsets.UTF_8));
                }
                writer.write(text);
            } catch (IOException problem) {
                throw new UncheckedIOException(problem);
            }
        }

        @Override
        public void close() throws IOException {
            console.progress().end();
            if (writer != null) {
                writer.close();
            }
        }
    }
}
