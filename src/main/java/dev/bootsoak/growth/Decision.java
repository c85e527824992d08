package dev.bootsoak.growth;

import dev.bootsoak.growth.Contrast.Interval;
import org.hipparchus.fraction.BigFraction;

/** The outcome of the verdict method. docs/method.md gives the reasons. */
public enum Decision {
    FIXED_COST,
    LEAK,
    /** Within the tolerance, but a slow leak would be too. */
    TOO_LITTLE_WORK,
    /** Above the tolerance, but by so little that one noisy boot could do it. */
    UNREPEATED,
    SHRINKS,
    TOO_NOISY,
    /** Base and top agree, but another level does not. */
    CONTRADICTED,
    /** The means agree, but one boot is far from the rest. */
    OUTLIER,
    /** Above the tolerance, but the growth stops at a level between base and top. */
    PLATEAU,
    TOO_FEW_LEVELS,
    /** The packs of the boots disagree on the criteria. */
    MIXED_CRITERIA;

    static Decision of(Contrast contrast) {
        BigFraction tolerance = contrast.criteria().tolerance();
        Interval range = contrast.range();
        boolean repeated = contrast.hasRepeats();
        if (range.isWithin(tolerance) || (repeated && isFlatOnAverage(contrast, 0))) {
            return contrast.criteria()
                            .isEnoughWork(contrast.base().work(), contrast.top().work())
                    ? FIXED_COST
                    : TOO_LITTLE_WORK;
        }
        if (range.isAbove(tolerance) || (repeated && contrast.meanInterval().isAbove(tolerance))) {
            return repeated || range.isAbove(tolerance.multiply(2)) ? LEAK : UNREPEATED;
        }
        return range.isBelow(tolerance) || (repeated && contrast.meanInterval().isBelow(tolerance))
                ? SHRINKS
                : TOO_NOISY;
    }

    /** Asks of the mean what is asked of a single pair, and of the noise that it cannot hide twice the tolerance. */
    static boolean isFlatOnAverage(Contrast contrast, int moreBoots) {
        BigFraction tolerance = contrast.criteria().tolerance();
        return contrast.growth().abs().compareTo(tolerance) <= 0
                && contrast.reach(moreBoots) <= 2 * tolerance.doubleValue();
    }

    public Comparison.Kind kind() {
        return switch (this) {
            case FIXED_COST -> Comparison.Kind.FIXED_COST;
            case LEAK -> Comparison.Kind.LEAK;
            default -> Comparison.Kind.INCONCLUSIVE;
        };
    }
}
