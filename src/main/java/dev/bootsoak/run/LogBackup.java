package dev.bootsoak.run;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;

/** A copy of what was read from a growing log, so that a command which truncates or replaces the log loses nothing. */
final class LogBackup {
    private final Path log;
    private final Path copy;

    /** How much of the copy the log no longer holds. */
    private long truncated;

    LogBackup(Path log) {
        this.log = log;
        this.copy = log.resolveSibling("." + log.getFileName() + ".seen");
    }

    void append(byte[] bytes, int offset, int length) throws IOException {
        try (OutputStream out = Files.newOutputStream(copy, StandardOpenOption.CREATE, StandardOpenOption.APPEND)) {
            out.write(bytes, offset, length);
        }
    }

    void logWasTruncated() throws IOException {
        truncated = Files.size(copy);
    }

    /** Puts what the log has lost back in front of it. Call it once the command has ended. */
    void restore() throws IOException {
        if (Files.notExists(copy)) {
            return;
        }
        if (Files.notExists(log)) {
            Files.createFile(log);
        }
        long lost = logStartsWithTheRest() ? truncated : Files.size(copy);
        if (lost == 0) {
            Files.delete(copy);
            return;
        }
        try (FileChannel channel = FileChannel.open(copy, StandardOpenOption.WRITE)) {
            OutputStream out = Channels.newOutputStream(channel.truncate(lost).position(lost));
            out.write('\n');
            Files.copy(log, out);
        }
        Files.move(copy, log, StandardCopyOption.REPLACE_EXISTING);
    }

    private boolean logStartsWithTheRest() throws IOException {
        try (InputStream seen = Files.newInputStream(copy);
                InputStream now = Files.newInputStream(log)) {
            seen.skipNBytes(truncated);
            return IOUtils.contentEquals(
                    seen,
                    BoundedInputStream.builder()
                            .setInputStream(now)
                            .setMaxCount(Files.size(copy) - truncated)
                            .get());
        }
    }
}
