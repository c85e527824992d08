package dev.bootsoak.capture;

import java.util.Arrays;
import java.util.Locale;

/** The bounds that keep time and memory in check on any input. */
public enum Limit {
    /** Bytes in one line. */
    LINE_LENGTH(1 << 20, 1 << 28),
    /** Digits in a number that a rule reads. */
    NUMBER_LENGTH(1000, 1 << 28),
    /** Boots in one file. */
    BOOTS(10_000, Integer.MAX_VALUE),
    /** Bytes that one archive unpacks to. */
    DECOMPRESSED_SIZE(16L << 30, Long.MAX_VALUE),
    /** Packs in one chain of includes. */
    PACK_NESTING(16, 256),
    /** Different sets of values kept for one event in one boot. More are counted, and their values are unknown. */
    DISTINCT_VALUES(10_000, Integer.MAX_VALUE),
    /** Samples in one boot. */
    SAMPLES(200_000, 1 << 30),
    /** Counters and allocation sites in one boot. */
    SERIES(50_000, 1 << 30),
    /** Samples times counters, in one boot. */
    SAMPLE_VALUES(10_000_000, Long.MAX_VALUE);

    private final long initial;
    private final long highest;

    Limit(long initial, long highest) {
        this.initial = initial;
        this.highest = highest;
    }

    public long initial() {
        return initial;
    }

    /** The most that this limit can be raised to. */
    public long highest() {
        return highest;
    }

    public static Limit named(String label) {
        return Arrays.stream(values())
                .filter(limit -> limit.label().equals(label))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException("the limits are "
                        + String.join(
                                ", ", Arrays.stream(values()).map(Limit::label).toList())));
    }

    /** The name that {@code --limit} takes. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
