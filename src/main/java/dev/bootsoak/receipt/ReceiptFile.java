package dev.bootsoak.receipt;

import com.fasterxml.jackson.databind.DeserializationFeature;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.pack.StoredJson;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;

/** Reads and writes the receipt that lies beside a log. */
public final class ReceiptFile {

    private ReceiptFile() {}

    /** Replaces the receipt in one step, so that no reader sees half of it. */
    public static void write(Path log, Receipt receipt) throws IOException {
        Path file = LogSource.receiptOf(log);
        Path draft = file.resolveSibling("." + file.getFileName());
        Files.writeString(draft, StoredJson.MAPPER.writeValueAsString(receipt) + "\n");
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** Skips keys that a later release has added. The exception's message says what is wrong with the file. */
    public static Receipt read(Path log) throws IOException {
        return StoredJson.read(
                LogSource.receiptOf(log),
                Receipt.SCHEMA,
                Receipt.class,
                StoredJson.MAPPER.reader().without(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES));
    }
}
