package dev.bootsoak.capture;

import java.util.HashMap;
import java.util.Map;

/** A value for each {@link Limit}. */
public record Limits(Map<Limit, Long> changed) {
    public static final Limits DEFAULT = new Limits(Map.of());

    public long of(Limit limit) {
        return changed.getOrDefault(limit, limit.initial());
    }

    public Limits with(Limit limit, long value) {
        if (value < 1 || value > limit.highest()) {
            throw new IllegalArgumentException("the limit " + limit.label() + " must be from 1 to " + limit.highest());
        }
        Map<Limit, Long> values = new HashMap<>(changed);
        values.put(limit, value);
        return new Limits(Map.copyOf(values));
    }

    /** The refusal for input past a limit, as in "x.log: line 3 has more than 80 bytes". */
    public LogException exceeded(Limit limit, String subject, String unit) {
        return new LogException(subject + " more than " + of(limit) + " " + unit + "; to allow more, pass --limit "
                + limit.label() + "=N");
    }
}
