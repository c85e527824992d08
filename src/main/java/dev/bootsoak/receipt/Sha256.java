package dev.bootsoak.receipt;

import dev.bootsoak.capture.LogSource;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.rules.Setup;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.codec.digest.DigestUtils;

/** Digests as {@code sha256sum} prints them. */
public final class Sha256 {
    private Sha256() {}

    public static String of(Path file) throws IOException {
        return new DigestUtils("SHA-256").digestAsHex(file);
    }

    static String ofUnpacked(Path file) throws IOException {
        try (InputStream in = LogSource.unpacked(file)) {
            return DigestUtils.sha256Hex(in);
        }
    }

    /** By the name of each pack. */
    public static Map<String, String> of(Setup setup, List<Pack> packs) {
        return packs.stream().collect(Collectors.toMap(Pack::name, pack -> DigestUtils.sha256Hex(setup.textOf(pack))));
    }
}
