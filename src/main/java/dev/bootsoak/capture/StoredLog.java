package dev.bootsoak.capture;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A log in a file, of which several threads may each read a part.
 *
 * @param source refuses to open once another file has taken the name, as when a log is rotated
 */
public record StoredLog(LogSource source, long size) {
    /** Null for a log that can be read only once, or not at all. */
    public static @Nullable StoredLog of(LogSource log) {
        Path file = log.file();
        if (file == null || !log.isRereadable()) {
            return null;
        }
        try {
            BasicFileAttributes first = attributes(file);
            LogSource same = new LogSource(log.name(), file, () -> {
                InputStream in = log.opener().open();
                if (!Objects.equals(attributes(file).fileKey(), first.fileKey())) {
                    in.close();
                    throw new IOException("it was replaced");
                }
                return in;
            });
            return new StoredLog(same, first.size());
        } catch (IOException forTheReaderToReport) {
            return null;
        }
    }

    private static BasicFileAttributes attributes(Path file) throws IOException {
        return Files.readAttributes(file, BasicFileAttributes.class);
    }
}
