package dev.bootsoak.growth;

import java.util.List;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.fraction.BigFraction;

/** The base and top levels of a soak, and the statistics of the growth between them. */
record Contrast(Level base, Level top, Criteria criteria) {
    /** The upper end of a two-sided 90% interval. */
    private static final double QUANTILE = 0.95;

    record Interval(BigFraction low, BigFraction high) {
        boolean isAbove(BigFraction tolerance) {
            return low.compareTo(tolerance) > 0;
        }

        boolean isBelow(BigFraction tolerance) {
            return high.compareTo(tolerance.negate()) < 0;
        }

        boolean isWithin(BigFraction tolerance) {
            return low.compareTo(tolerance.negate()) >= 0 && high.compareTo(tolerance) <= 0;
        }
    }

    /** Top is the highest level. Base is the highest that is a whole span below it, else the lowest. */
    static Contrast of(List<Level> rising, Criteria criteria) {
        Level top = rising.get(rising.size() - 1);
        Level base = rising.get(0);
        for (Level level : rising.subList(0, rising.size() - 1)) {
            if (level.work().multiply(criteria.span()).compareTo(top.work()) <= 0) {
                base = level;
            }
        }
        return new Contrast(base, top, criteria);
    }

    BigFraction distance() {
        return top.work().subtract(base.work());
    }

    BigFraction slope() {
        return top.mean().subtract(base.mean()).divide(distance());
    }

    BigFraction intercept() {
        return base.mean().subtract(slope().multiply(base.work()));
    }

    /** The mean growth beyond what the pack expects. */
    BigFraction growth() {
        return excess(base.mean(), top.mean());
    }

    /** The growth over all pairs of a base boot and a top boot. */
    Interval range() {
        return new Interval(excess(base.max(), top.min()), excess(base.min(), top.max()));
    }

    boolean hasRepeats() {
        return base.size() + top.size() > 2;
    }

    /** Pooled, so that repeats at only one of the levels are enough. */
    double noise() {
        return Math.sqrt((base.sumOfSquares() + top.sumOfSquares()) / (base.size() + top.size() - 2));
    }

    Interval meanInterval() {
        BigFraction margin = new BigFraction(margin(0));
        return new Interval(growth().subtract(margin), growth().add(margin));
    }

    /** Half the width of the t interval, had each level that many more boots with the same noise. */
    double margin(int moreBoots) {
        int atBase = base.size() + moreBoots;
        int atTop = top.size() + moreBoots;
        double t = new TDistribution(atBase + atTop - 2).inverseCumulativeProbability(QUANTILE);
        return t * noise() * Math.sqrt(1.0 / atBase + 1.0 / atTop);
    }

    private BigFraction excess(BigFraction from, BigFraction to) {
        return to.subtract(from).subtract(criteria.slope().multiply(distance()));
    }
}
