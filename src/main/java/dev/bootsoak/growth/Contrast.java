package dev.bootsoak.growth;

import java.util.List;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.fraction.BigFraction;

/** The base and top levels of a soak, and the statistics of the growth between them. */
public record Contrast(Level base, Level top, Criteria criteria) {
    /** The upper end of a two-sided 90% interval. */
    private static final double QUANTILE = 0.95;

    private static final double NORMAL_QUANTILE = 1.645;

    public record Interval(BigFraction low, BigFraction high) {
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

    public BigFraction distance() {
        return top.work().subtract(base.work());
    }

    public BigFraction slope() {
        return top.mean().subtract(base.mean()).divide(distance());
    }

    public BigFraction intercept() {
        return base.mean().subtract(slope().multiply(base.work()));
    }

    /** The mean growth beyond what the pack expects. */
    public BigFraction growth() {
        return excess(base, top);
    }

    /** The slowest leak that would have shown. It takes more than the tolerance, the measured noise, and one unit. */
    public BigFraction ruledOut() {
        BigFraction least = criteria.tolerance().signum() > 0 ? criteria.tolerance() : BigFraction.ONE;
        double bound = hasRepeats() ? Math.ceil(growth().doubleValue() + NORMAL_QUANTILE * standardError(0)) : 0;
        return (bound > least.doubleValue() ? new BigFraction(bound) : least).divide(distance());
    }

    /** The growth over all pairs of a base boot and a top boot. */
    public Interval range() {
        return new Interval(excess(base.max(), top.min()), excess(base.min(), top.max()));
    }

    public boolean hasRepeats() {
        return base.isRepeated() || top.isRepeated();
    }

    /** Pooled, so that repeats at only one of the levels are enough. */
    public double noise() {
        return Math.sqrt((base.sumOfSquares() + top.sumOfSquares()) / (base.size() + top.size() - 2));
    }

    public Interval meanInterval() {
        BigFraction margin = new BigFraction(margin(0));
        return new Interval(growth().subtract(margin), growth().add(margin));
    }

    /** Half the width of the t interval, had each level that many more boots with the same noise. */
    double margin(int moreBoots) {
        return new TDistribution(base.size() + top.size() + 2 * moreBoots - 2).inverseCumulativeProbability(QUANTILE)
                * standardError(moreBoots);
    }

    /** The mean growth from one level to another, beyond what the pack expects. */
    BigFraction excess(Level from, Level to) {
        return to.mean()
                .subtract(from.mean())
                .subtract(criteria.slope().multiply(to.work().subtract(from.work())));
    }

    /** How far the growth may reach from zero, by the normal 95% bound, had each level that many more boots. */
    double reach(int moreBoots) {
        return growth().abs().doubleValue() + NORMAL_QUANTILE * standardError(moreBoots);
    }

    private double standardError(int moreBoots) {
        return noise() * Math.sqrt(1.0 / (base.size() + moreBoots) + 1.0 / (top.size() + moreBoots));
    }

    private BigFraction excess(BigFraction from, BigFraction to) {
        return to.subtract(from).subtract(criteria.slope().multiply(distance()));
    }
}
