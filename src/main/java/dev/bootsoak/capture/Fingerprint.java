package dev.bootsoak.capture;

import java.util.zip.CRC32C;
import java.util.zip.Checksum;

/** A checksum of a log's lines. It leaves out line ends and empty lines, which tools change when they copy a log. */
public final class Fingerprint {
    private final Checksum checksum = new CRC32C();
    private long lengths;

    void add(byte[] bytes, int start, int end) {
        checksum.update(bytes, start, end - start);
        // The same bytes in other lines are another log.
        lengths = end == start ? lengths : 31 * lengths + end - start;
    }

    public long value() {
        return lengths << Integer.SIZE | checksum.getValue();
    }
}
