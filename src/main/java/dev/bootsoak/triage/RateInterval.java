package dev.bootsoak.triage;

import org.hipparchus.distribution.continuous.BetaDistribution;

/** The exact (Clopper-Pearson) 95% interval of a failure rate. */
public record RateInterval(double low, double high) {
    private static final double TAIL = 0.025;

    /** For at least one failure among the decided boots. */
    public static RateInterval of(int count, int decided) {
        return new RateInterval(
                new BetaDistribution(count, decided - count + 1).inverseCumulativeProbability(TAIL),
                count == decided
                        ? 1
                        : new BetaDistribution(count + 1, decided - count).inverseCumulativeProbability(1 - TAIL));
    }
}
