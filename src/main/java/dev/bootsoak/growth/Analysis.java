package dev.bootsoak.growth;

import dev.bootsoak.pack.Growth;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * What the verdict method made of one series, as numbers.
 *
 * @param kernel null unless the boots ran different kernels; then the one that these ran, or empty if that is unknown
 * @param series the key whose samples these are, or null if the check has one series
 * @param criteria those of each choice of packs that gave a sample; the first were used
 * @param unusable how many boots gave no sample
 * @param contrast null if there are fewer than two levels, or the criteria are mixed
 */
public record Analysis(
        Growth growth,
        @Nullable String kernel,
        @Nullable String series,
        Map<List<String>, Criteria> criteria,
        List<Level> levels,
        int unusable,
        Decision decision,
        @Nullable Contrast contrast,
        @Nullable Objection objection) {

    /** The boots that would decide an inconclusive series: so many more at each amount of work. */
    public record MoreBoots(int boots, List<BigFraction> work) {}

    static Analysis of(Growth growth, Series series, Map<List<String>, Criteria> criteria, int unusable) {
        Criteria used = criteria.values().iterator().next();
        if (!criteria.values().stream().allMatch(used::decidesAs)) {
            return new Analysis(
                    growth,
                    series.kernel(),
                    series.key(),
                    criteria,
                    List.of(),
                    unusable,
                    Decision.MIXED_CRITERIA,
                    null,
                    null);
        }
        List<Level> levels = Level.of(series.samples());
        Contrast contrast = levels.size() < 2 ? null : Contrast.of(levels, used);
        Decision decision = contrast == null ? Decision.TOO_FEW_LEVELS : Decision.of(contrast);
        Objection objection = contrast == null
                ? null
                : Objection.to(decision, levels, contrast).orElse(null);
        return new Analysis(
                growth,
                series.kernel(),
                series.key(),
                criteria,
                levels,
                unusable,
                objection == null ? decision : objection.decision(),
                contrast,
                objection);
    }

    public Criteria usedCriteria() {
        return criteria.values().iterator().next();
    }

    public Optional<MoreBoots> next() {
        Planner planner = new Planner(usedCriteria());
        return contrast == null
                ? levels.stream().findFirst().map(planner::second)
                : planner.after(decision, contrast, objection);
    }

    /** The least that any boot had to lose, if known. */
    public Optional<BigFraction> capacity() {
        return levels.stream()
                .flatMap(level -> level.samples().stream())
                .flatMap(sample -> Stream.ofNullable(sample.capacity()))
                .min(Comparator.naturalOrder());
    }

    /** For a leak, the work after which nothing is left. */
    public Optional<BigFraction> exhaustedAfter() {
        Contrast fit = contrast;
        return fit == null || decision != Decision.LEAK || fit.slope().signum() <= 0
                ? Optional.empty()
                : capacity()
                        .map(all -> all.subtract(fit.intercept()).divide(fit.slope()))
                        .filter(work -> work.signum() > 0);
    }

    /** The growth below the base level, if there is a level below it. */
    public Optional<BigFraction> warmUp() {
        return contrast == null || levels.get(0).work().equals(contrast.base().work())
                ? Optional.empty()
                : Optional.of(contrast.excess(levels.get(0), contrast.base()));
    }
}
