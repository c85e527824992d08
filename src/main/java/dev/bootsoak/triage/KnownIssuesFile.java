package dev.bootsoak.triage;

import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.Spelling;
import dev.bootsoak.pack.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.format.DateTimeParseException;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads a file of known issues. It is strict, because a mistyped key would widen an entry or make it last for ever. */
public final class KnownIssuesFile {
    private static final int SCHEMA = 1;
    private static final List<String> KEYS = List.of("rule", "token", "contains", "reason", "expires");

    private KnownIssuesFile() {}

    public static List<KnownIssue> read(Path file) {
        JsonNode root = parse(file);
        if (!root.path("schema").isInt() || !root.path("issues").isArray()) {
            throw new PackException(file + ": expected {\"schema\": " + SCHEMA + ", \"issues\": [...]}");
        }
        if (root.path("schema").asInt() != SCHEMA) {
            throw new PackException(
                    file + " has schema " + root.path("schema") + ", and this bootsoak reads schema " + SCHEMA);
        }
        JsonNode issues = root.path("issues");
        return IntStream.rangeClosed(1, issues.size())
                .mapToObj(number -> issue(file + ": known issue " + number, number, issues.path(number - 1)))
                .toList();
    }

    private static JsonNode parse(Path file) {
        try {
            return JsonMapper.builder()
                    .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                    .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                    .build()
                    .readTree(TextFiles.readSmall(() -> Files.newInputStream(file)));
        } catch (JsonProcessingException problem) {
            JsonLocation at = problem.getLocation();
            throw new PackException(file + (at == null ? "" : ":" + at.getLineNr() + ":" + at.getColumnNr())
                    + ": not valid JSON: " + problem.getOriginalMessage());
        } catch (IOException problem) {
            throw new PackException("cannot read " + file + ": " + TextFiles.reason(problem));
        }
    }

    private static KnownIssue issue(String where, int number, JsonNode entry) {
        entry.fieldNames().forEachRemaining(key -> {
            if (!KEYS.contains(key)) {
                throw new PackException(where + " has the unknown key '" + key + "'" + Spelling.suggestion(key, KEYS));
            }
        });
        String rule = text(where, entry, "rule");
        String token = text(where, entry, "token");
        String reason = text(where, entry, "reason");
        if (reason == null || (rule == null && token == null)) {
            throw new PackException(where + " needs a 'reason', and a 'rule' or a 'token'");
        }
        String expires = text(where, entry, "expires");
        try {
            return new KnownIssue(
                    number,
                    rule,
                    token,
                    text(where, entry, "contains"),
                    reason,
                    expires == null ? null : LocalDate.parse(expires));
        } catch (DateTimeParseException problem) {
            throw new PackException(where + ": write 'expires' as YYYY-MM-DD, not '" + expires + "'");
        }
    }

    private static @Nullable String text(String where, JsonNode entry, String key) {
        JsonNode value = entry.path(key);
        if (value.isMissingNode() || value.isNull()) {
            return null;
        }
        if (!value.isTextual() || value.asText().isBlank()) {
            throw new PackException(where + ": '" + key + "' must be some text");
        }
        return value.asText();
    }
}
