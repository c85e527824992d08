package dev.bootsoak.growth;

import dev.bootsoak.judge.Sample;
import java.util.List;
import java.util.Optional;
import org.hipparchus.distribution.continuous.TDistribution;
import org.hipparchus.fraction.BigFraction;

/**
 * Evidence, apart from the means at base and top, that forbids the verdict which those two would give.
 *
 * @param at the level that objects, or just the one boot that does
 */
public record Objection(Decision decision, Level at) {
    /** The chance that plain noise makes some boot of a soak an outlier. */
    private static final double FALSE_OUTLIERS = 0.005;

    /** A boot this many tolerances from the rest is an outlier however noisy they are, as other outliers add to that noise. */
    private static final int ALWAYS_FAR = 3;

    static Optional<Objection> to(Decision decision, List<Level> levels, Contrast contrast) {
        if (decision == Decision.FIXED_COST) {
            return contradiction(levels, contrast).or(() -> outlier(levels, contrast.criteria()));
        }
        return decision == Decision.LEAK ? plateau(levels, contrast) : Optional.empty();
    }

    /** A level above base that is out of tolerance, or one below it from which the measure has shrunk. */
    private static Optional<Objection> contradiction(List<Level> levels, Contrast contrast) {
        BigFraction tolerance = contrast.criteria().tolerance();
        for (Level level : levels.subList(0, levels.size() - 1)) {
            BigFraction excess = contrast.excess(contrast.base(), level);
            boolean isAboveBase = level.work().compareTo(contrast.base().work()) > 0;
            if ((isAboveBase ? excess.abs() : excess).compareTo(tolerance) > 0) {
                return Optional.of(new Objection(Decision.CONTRADICTED, level));
            }
        }
        return Optional.empty();
    }

    /** A level from which the measure stays flat, where the leak would have added clearly more. */
    private static Optional<Objection> plateau(List<Level> levels, Contrast contrast) {
        double tolerance = contrast.criteria().tolerance().doubleValue();
        for (Level level : levels.subList(0, levels.size() - 1)) {
            double rest = contrast.excess(level, contrast.top()).doubleValue();
            double expected = contrast.growth()
                    .multiply(contrast.top().work().subtract(level.work()))
                    .divide(contrast.distance())
                    .doubleValue();
            boolean isAboveBase = level.work().compareTo(contrast.base().work()) > 0;
            if (isAboveBase && rest <= tolerance && rest < expected / 3 && expected - rest > tolerance / 2) {
                return Optional.of(new Objection(Decision.PLATEAU, level));
            }
        }
        return Optional.empty();
    }

    /** A boot that is further than the tolerance from the others of its level, and outside their prediction interval. */
    private static Optional<Objection> outlier(List<Level> levels, Criteria criteria) {
        if (levels.stream().allMatch(level -> level.size() == 1)) {
            return Optional.empty();
        }
        int boots = levels.stream().mapToInt(Level::size).sum();
        int freedom = boots - levels.size() - 1;
        double squares = levels.stream().mapToDouble(Level::sumOfSquares).sum();
        double tolerance = criteria.tolerance().doubleValue();
        for (Level level : levels) {
            Sample farthest = level.farthest();
            double others = level.size() - 1;
            double deviation = farthest.value().subtract(level.mean()).abs().doubleValue();
            double distance = others == 0 ? 0 : deviation * level.size() / others;
            if (distance > tolerance && freedom > 0) {
                double noise = Math.sqrt(Math.max(0, squares - deviation * distance) / freedom);
                double t = new TDistribution(freedom).inverseCumulativeProbability(1 - FALSE_OUTLIERS / 2 / boots);
                if (distance > Math.min(t * noise * Math.sqrt(1 + 1 / others), ALWAYS_FAR * tolerance)) {
                    return Optional.of(new Objection(Decision.OUTLIER, new Level(level.work(), List.of(farthest))));
                }
            }
        }
        return Optional.empty();
    }
}
