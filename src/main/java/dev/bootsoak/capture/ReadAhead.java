package dev.bootsoak.capture;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.commons.io.input.ProxyInputStream;
import org.apache.commons.io.input.ReadAheadInputStream;

/** Reads and unpacks a long file on a second core, while the first looks at its lines. */
final class ReadAhead extends ProxyInputStream {
    static final int BUFFER = Integer.getInteger("ra", 1 << 20);

    private ReadAhead(InputStream text) throws IOException {
        super(ReadAheadInputStream.builder()
                .setInputStream(text)
                .setBufferSize(BUFFER)
                .get());
    }

    /** A pipe is left as it is: its writer already runs ahead, and a read that waits for it could not be ended. */
    static InputStream ifLong(LogSource source, InputStream text) throws IOException {
        Path file = source.file();
        return file != null && source.isRereadable() && BUFFER > 0 && Files.size(file) > 4L * BUFFER
                ? new ReadAhead(text)
                : text;
    }

    @Override
    protected void handleIOException(IOException problem) throws IOException {
        if (problem.getCause() instanceof LogException refusal) {
            throw refusal;
        }
        throw problem;
    }
}
