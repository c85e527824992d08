package dev.bootsoak.receipt;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.bootsoak.capture.Limit;
import dev.bootsoak.capture.Limits;
import dev.bootsoak.rules.Options;
import dev.bootsoak.triage.KnownIssuesFile;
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
 * @param okStatuses the exit statuses beside 0 that are no failure
 * @param limits those that were changed
 * @param kernel its version line, once the boot has ended
 * @param end null while the boot runs
 */
public record Receipt(
        int schema,
        String bootsoak,
        List<String> command,
        @JsonProperty(required = true) @Nullable Long rounds,
        @JsonProperty(required = true) @Nullable Long seed,
        long timeoutSeconds,
        Options options,
        Map<String, String> packs,
        String started,
        @Nullable End end,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Integer> okStatuses,
        @JsonInclude(JsonInclude.Include.NON_EMPTY) List<Typed> typed,
        Map<String, String> labels,
        List<KnownIssuesFile.Entry> knownIssues,
        Map<String, Long> limits,
        @Nullable String kernel) {
    public static final int SCHEMA = 1;

    public Receipt {
        Stream.of(bootsoak, options, started).forEach(Objects::requireNonNull);
        command = List.copyOf(command);
        packs = new TreeMap<>(packs);
        okStatuses = List.copyOf(Objects.requireNonNullElse(okStatuses, List.of()));
        typed = List.copyOf(Objects.requireNonNullElse(typed, List.of()));
        labels = new TreeMap<>(Objects.requireNonNullElse(labels, Map.of()));
        knownIssues = List.copyOf(Objects.requireNonNullElse(knownIssues, List.of()));
        limits = new TreeMap<>(Objects.requireNonNullElse(limits, Map.of()));
        limits.forEach((name, value) -> Limits.DEFAULT.with(Limit.named(name), value));
    }

    /** A line to type when a prompt appears. */
    public record Typed(String prompt, String text) {}

    public boolean accepts(@Nullable Integer exitStatus) {
        return exitStatus == null || exitStatus == 0 || okStatuses.contains(exitStatus);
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
        return with(other, kernel);
    }

    public Receipt with(End other, @Nullable String seenKernel) {
        return new Receipt(
                schema,
                bootsoak,
                command,
                rounds,
                seed,
                timeoutSeconds,
                options,
                packs,
                started,
                other,
                okStatuses,
                typed,
                labels,
                knownIssues,
                limits,
                seenKernel);
    }
}
