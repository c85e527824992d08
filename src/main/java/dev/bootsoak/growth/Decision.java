package dev.bootsoak.growth;

import dev.bootsoak.growth.Contrast.Interval;
import org.hipparchus.fraction.BigFraction;

/** The verdict method for two or more levels. docs/method.md gives the reasons. */
enum Decision {
    FIXED_COST,
    LEAK,
    /** Within the tolerance, but a slow leak would be too. */
    TOO_LITTLE_WORK,
    /** Above the tolerance, but by so little that one noisy boot could do it. */
    UNREPEATED,
    SHRINKS,
    TOO_NOISY;

    static Decision of(Contrast contrast) {
        Decision byRange = of(contrast, contrast.range());
        return byRange == TOO_NOISY && contrast.hasRepeats() ? of(contrast, contrast.meanInterval()) : byRange;
    }

    private static Decision of(Contrast contrast, Interval growth) {
        BigFraction tolerance = contrast.criteria().tolerance();
        if (growth.isAbove(tolerance)) {
            return contrast.hasRepeats() || growth.isAbove(tolerance.multiply(2)) ? LEAK : UNREPEATED;
        }
        if (growth.isWithin(tolerance)) {
            return contrast.criteria()
                            .isEnoughWork(contrast.base().work(), contrast.top().work())
                    ? FIXED_COST
                    : TOO_LITTLE_WORK;
        }
        return growth.isBelow(tolerance) ? SHRINKS : TOO_NOISY;
    }

    Comparison.Kind kind() {
        return switch (this) {
            case FIXED_COST -> Comparison.Kind.FIXED_COST;
            case LEAK -> Comparison.Kind.LEAK;
            case TOO_LITTLE_WORK, UNREPEATED, SHRINKS, TOO_NOISY -> Comparison.Kind.INCONCLUSIVE;
        };
    }
}
