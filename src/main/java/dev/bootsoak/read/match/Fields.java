package dev.bootsoak.read.match;

import dev.bootsoak.pack.Value;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The values of one occurrence.
 *
 * <p>A zero-padded number that is narrower than the pack's width is cut if the kernel printed it, and fine if a person
 * typed it. Only the rest of the boot can tell which, so {@code narrow} holds what such a field becomes in the first case.
 *
 * @param fullWidth whether one of the numbers has the pack's full width
 * @param hash of the values. It is worked out once, because the same fields are tallied in every log that has their line
 */
public record Fields(Map<String, Value> values, Map<String, Value> narrow, boolean fullWidth, int hash) {
    static final Fields NONE = new Fields(Map.of(), Map.of(), false);

    public Fields(Map<String, Value> values, Map<String, Value> narrow, boolean fullWidth) {
        this(values, narrow, fullWidth, values.hashCode());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Fields that
                && hash == that.hash
                && fullWidth == that.fullWidth
                && values.equals(that.values)
                && narrow.equals(that.narrow);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    /** The values, once it is known whether the boot prints full-width numbers. */
    public Map<String, Value> settled(boolean bootPrintsFullWidth) {
        if (narrow.isEmpty() || !bootPrintsFullWidth) {
            return values;
        }
        Map<String, Value> settled = new LinkedHashMap<>(values);
        settled.putAll(narrow);
        return settled;
    }

    public boolean isCertain() {
        return narrow.isEmpty() && values.values().stream().noneMatch(Value.Unknown.class::isInstance);
    }
}
