package dev.bootsoak.receipt;

import dev.bootsoak.pack.Pack;
import dev.bootsoak.rules.Setup;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Digests as {@code sha256sum} prints them. */
public final class Sha256 {
    private Sha256() {}

    public static String of(Path file) throws IOException {
        MessageDigest digest = digest();
        try (InputStream in = new DigestInputStream(Files.newInputStream(file), digest)) {
            in.transferTo(OutputStream.nullOutputStream());
        }
        return HexFormat.of().formatHex(digest.digest());
    }

    /** By the name of each pack. */
    public static Map<String, String> of(Setup setup, List<Pack> packs) {
        return packs.stream()
                .collect(Collectors.toMap(
                        Pack::name,
                        pack -> HexFormat.of()
                                .formatHex(digest().digest(setup.textOf(pack).getBytes(StandardCharsets.UTF_8)))));
    }

    private static MessageDigest digest() {
        try {
            return MessageDigest.getInstance("SHA-256");
        } catch (NoSuchAlgorithmException problem) {
            throw new IllegalStateException(problem);
        }
    }
}
