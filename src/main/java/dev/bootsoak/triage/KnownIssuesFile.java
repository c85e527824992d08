package dev.bootsoak.triage;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.StoredJson;
import dev.bootsoak.pack.TextFiles;
import java.io.IOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Reads a file of known issues. An entry takes no unknown key, because a typo would widen it or make it last for ever. */
public final class KnownIssuesFile {
    private static final int SCHEMA = 1;

    @JsonIgnoreProperties(ignoreUnknown = true)
    record Stored(List<Entry> issues) {
        Stored {
            issues = List.copyOf(issues);
        }
    }

    /** An entry as a file or a receipt holds it. */
    public record Entry(
            @Nullable String rule,
            @Nullable String token,
            @Nullable String contains,
            String reason,
            @Nullable String expires,
            @Nullable String counter) {
        public Entry {
            if (reason == null || (rule == null && token == null) == (counter == null)) {
                throw new IllegalArgumentException(
                        "it needs a 'reason', and a 'rule' or a 'token', or else a 'counter'");
            }
            refuseBlank("rule", rule);
            refuseBlank("token", token);
            refuseBlank("counter", counter);
            refuseBlank("contains", contains);
            refuseBlank("reason", reason);
            date(expires);
        }
    }

    private KnownIssuesFile() {}

    public static List<KnownIssue> read(Path file) {
        try {
            return numbered(StoredJson.read(file, SCHEMA, Stored.class, StoredJson.MAPPER.reader()).issues);
        } catch (IOException problem) {
            throw new PackException("cannot read " + file + ": " + TextFiles.reason(problem));
        }
    }

    public static List<KnownIssue> numbered(List<Entry> entries) {
        List<KnownIssue> issues = new ArrayList<>();
        entries.forEach(entry -> issues.add(new KnownIssue(
                issues.size() + 1,
                entry.rule,
                entry.token,
                entry.contains,
                entry.reason,
                date(entry.expires),
                entry.counter)));
        return List.copyOf(issues);
    }

    public static Entry stored(KnownIssue issue) {
        return new Entry(
                issue.rule(),
                issue.token(),
                issue.contains(),
                issue.reason(),
                Objects.toString(issue.expires(), null),
                issue.counter());
    }

    private static @Nullable LocalDate date(@Nullable String text) {
        try {
            return text == null ? null : LocalDate.parse(text);
        } catch (DateTimeParseException problem) {
            throw new IllegalArgumentException("write 'expires' as YYYY-MM-DD, not '" + text + "'", problem);
        }
    }

    private static void refuseBlank(String key, @Nullable String text) {
        if (text != null && text.isBlank()) {
            throw new IllegalArgumentException("'" + key + "' must be some text");
        }
    }
}
