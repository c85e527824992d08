package dev.bootsoak.cli;

import dev.bootsoak.report.Printable;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.Writer;

/**
 * The streams of one invocation.
 *
 * @param out raw, so that a failed write is an exception
 * @param colour whether {@code out} is a terminal whose user wants colour
 */
record Console(InputStream in, OutputStream out, PrintWriter err, boolean colour, ProgressLine progress) {
    static Console silent() {
        return new Console(
                InputStream.nullInputStream(),
                OutputStream.nullOutputStream(),
                new PrintWriter(Writer.nullWriter()),
                false,
                ProgressLine.none());
    }

    /** Writes a line for the person, which is no part of the result. */
    void tell(String line) {
        progress.end();
        err.println(Printable.of(line));
    }
}
