package dev.bootsoak.receipt;

import dev.bootsoak.rules.Options;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The record of one boot. Its components are the keys of the file, and what was not observed is null.
 *
 * @param command with its placeholders filled in
 * @param packs the SHA-256 of each pack, by name
 * @param end null while the boot runs
 */
public record Receipt(
        int schema,
        String bootsoak,
        List<String> command,
        @Nullable Long rounds,
        @Nullable Long seed,
        long timeoutSeconds,
        Options options,
        Map<String, String> packs,
        String started,
        @Nullable End end) {
    public static final int SCHEMA = 1;

    public Receipt {
        Stream.of(bootsoak, options, started).forEach(Objects::requireNonNull);
        command = List.copyOf(command);
        packs = new TreeMap<>(packs);
    }

    /** The exit status is null unless the command ended by itself. */
    public record End(
            Ending how,
            String at,
            @Nullable Double seconds,
            @Nullable Integer exitStatus,
            String logSha256) {
        public End {
            Stream.of(how, at, logSha256).forEach(Objects::requireNonNull);
            if ((how == Ending.EXITED) != (exitStatus != null)) {
                throw new IllegalArgumentException("only a command that exited has an exit status");
            }
        }
    }

    public Receipt with(End other) {
        return new Receipt(schema, bootsoak, command, rounds, seed, timeoutSeconds, options, packs, started, other);
    }
}
