package dev.bootsoak.capture;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;

/** Lets logs be read more than once: a pipe is copied to a temporary file, which is removed afterwards. */
public final class Spool {
    private Spool() {}

    /** Does the work on logs that stand for the given ones, in their order. */
    public static <T> T withRereadable(List<LogSource> sources, Function<List<LogSource>, T> work) {
        List<Path> copies = new ArrayList<>();
        try {
            List<LogSource> logs = new ArrayList<>();
            for (LogSource source : sources) {
                logs.add(source.isRereadable() ? source : copy(source, copies));
            }
            return work.apply(logs);
        } finally {
            copies.forEach(copy -> copy.toFile().delete());
        }
    }

    private static LogSource copy(LogSource source, List<Path> copies) {
        try (InputStream in = source.opener().open()) {
            Path copy = Files.createTempFile("bootsoak", ".log");
            copies.add(copy);
            copy.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return new LogSource(source.name(), source.file(), () -> Files.newInputStream(copy));
        } catch (IOException problem) {
            throw LogSource.unreadable(source.name(), problem);
        }
    }
}
