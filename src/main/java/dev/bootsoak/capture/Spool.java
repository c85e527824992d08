package dev.bootsoak.capture;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** A log that can be read more than once: a pipe is copied to a temporary file, which closing removes. */
public record Spool(LogSource log, @Nullable Path copy) implements AutoCloseable {
    public static Spool of(LogSource source) {
        if (source.isRereadable()) {
            return new Spool(source, null);
        }
        try (InputStream in = source.opener().open()) {
            Path copy = Files.createTempFile("bootsoak", ".log");
            copy.toFile().deleteOnExit();
            try (OutputStream out = Files.newOutputStream(copy)) {
                in.transferTo(out);
            }
            return new Spool(new LogSource(source.name(), null, () -> Files.newInputStream(copy)), copy);
        } catch (IOException problem) {
            throw LogSource.unreadable(source.name(), problem);
        }
    }

    @Override
    public void close() {
        if (copy != null) {
            copy.toFile().delete();
        }
    }
}
