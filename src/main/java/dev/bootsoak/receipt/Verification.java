package dev.bootsoak.receipt;

import dev.bootsoak.capture.LogSource;
import dev.bootsoak.pack.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.Optional;

/** Whether a log's receipt can be believed. */
public sealed interface Verification {
    String log();

    record Verified(String log, Receipt receipt, Receipt.End end) implements Verification {}

    record Unverified(String log, String why) implements Verification {
        public String describe() {
            return "the receipt is unverified: " + why;
        }
    }

    /** Empty if the log has no receipt. */
    static Optional<Verification> of(LogSource log) {
        Path file = log.file();
        return file == null || !Files.exists(LogSource.receiptOf(file), LinkOption.NOFOLLOW_LINKS)
                ? Optional.empty()
                : Optional.of(verify(log.name(), file));
    }

    private static Verification verify(String name, Path log) {
        if (!Files.isRegularFile(log)) {
            return new Unverified(name, "its log is gone");
        }
        try {
            Receipt receipt = ReceiptFile.read(log);
            Receipt.End end = receipt.end();
            if (end == null) {
                return new Unverified(name, "its boot is still running, or bootsoak was killed");
            }
            return end.logSha256().equals(Sha256.of(log)) || end.logSha256().equals(Sha256.ofUnpacked(log))
                    ? new Verified(name, receipt, end)
                    : new Unverified(name, "the log has changed since the boot");
        } catch (IOException problem) {
            return new Unverified(name, TextFiles.reason(problem));
        }
    }
}
