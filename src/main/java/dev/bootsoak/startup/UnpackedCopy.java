package dev.bootsoak.startup;

import java.io.File;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * A file of the jar, as the launcher keeps it beside its class archive. With both, a common run never opens the jar. The copy
 * ends in a checksum of its bytes and of the jar's size and time, because a wrong pack could pass a red boot.
 */
record UnpackedCopy(File file, File jar) {
    void write(byte[] bytes) throws IOException {
        ByteBuffer copy = ByteBuffer.allocate(bytes.length + Long.BYTES).put(bytes);
        Files.write(file.toPath(), copy.putLong(checksum(bytes, bytes.length)).array());
    }

    /** The bytes, with the checksum after them. Null if the copy is missing, damaged or of another jar. */
    byte @Nullable [] read() {
        try (InputStream in = new FileInputStream(file)) {
            byte[] copy = in.readAllBytes();
            int length = copy.length - Long.BYTES;
            return length >= 0 && ByteBuffer.wrap(copy).getLong(length) == checksum(copy, length) ? copy : null;
        } catch (IOException missing) {
            return null;
        }
    }

    private long checksum(byte[] bytes, int length) {
        CRC32 sum = new CRC32();
        sum.update(ByteBuffer.allocate(2 * Long.BYTES)
                .putLong(jar.length())
                .putLong(jar.lastModified())
                .array());
        sum.update(bytes, 0, length);
        return sum.getValue();
    }
}
