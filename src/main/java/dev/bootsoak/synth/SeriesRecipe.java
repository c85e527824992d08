package dev.bootsoak.synth;

import dev.bootsoak.pack.Value;
import java.util.Locale;
import org.hipparchus.fraction.BigFraction;

/**
 * One counter of a synthetic series of samples.
 *
 * @param amount for a leak, the gain in each round; for any other shape, its height. It is negative for a counter that falls
 */
public record SeriesRecipe(String name, Shape shape, BigFraction amount) {
    /** High enough for a counter that falls. */
    private static final long START = 1_000_000;

    private static final int SAMPLES_IN_A_TOOTH = 4;

    public enum Shape {
        FLAT,
        LEAK,
        /** A leak that begins half way. */
        LATE,
        /** Paid before the second sample. */
        WARM_UP,
        /** Paid half way. */
        STEP,
        /** Rises for the first third. */
        FILL,
        SAWTOOTH;

        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /** The value at a sample, which was taken after so many of all the rounds. */
    long at(long sample, long done, long rounds) {
        BigFraction times = switch (shape) {
            case FLAT -> BigFraction.ZERO;
            case LEAK -> new BigFraction(done);
            case LATE -> new BigFraction(Math.max(0, done - rounds / 2));
            case WARM_UP -> new BigFraction(Math.min(1, sample));
            case STEP -> new BigFraction(2 * done > rounds ? 1 : 0);
            case FILL -> new BigFraction(Math.min(3 * done, rounds), Math.max(1, rounds));
            case SAWTOOTH -> new BigFraction(sample % SAMPLES_IN_A_TOOTH, SAMPLES_IN_A_TOOTH - 1L);
        };
        BigFraction gain = amount.multiply(times);
        return Math.addExact(
                START, gain.getNumerator().divide(gain.getDenominator()).longValueExact());
    }

    String option() {
        return name + "=" + shape.label() + ":" + new Value.Num(new BigFraction(amount.getNumerator())).show()
                + (new Value.Num(amount).isWhole() ? "" : "/" + amount.getDenominator());
    }
}
