package dev.bootsoak.history;

import java.util.NavigableMap;
import org.jspecify.annotations.Nullable;

/**
 * What one build shows of a measure or a counter. A number that it does not show is NaN.
 *
 * @param source a counter's table; null for a measure
 * @param workUnit what the rates count in
 * @param isLoss whether more of it is worse
 * @param cost its fixed cost, or for a measure that is not compared, its mean
 * @param levels the values at each amount of work
 * @param tolerance the difference in cost that is put down to jitter
 * @param noise the standard deviation among repeats
 * @param rateMargin the difference in rate that is put down to jitter
 * @param ruledOut if it does not leak, the slowest leak that would have shown
 */
public record Gauge(
        String name,
        @Nullable String source,
        String id,
        String workUnit,
        boolean isLoss,
        State state,
        double cost,
        NavigableMap<Double, double[]> levels,
        double tolerance,
        double noise,
        double rate,
        double rateMargin,
        double ruledOut) {
    public enum State {
        STEADY,
        LEAKS,
        UNDECIDED
    }

    /** Zero if it is steady, and NaN if it is undecided. */
    double leakRate() {
        return switch (state) {
            case STEADY -> 0;
            case LEAKS -> rate;
            case UNDECIDED -> Double.NaN;
        };
    }
}
