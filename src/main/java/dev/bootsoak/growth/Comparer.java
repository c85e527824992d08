package dev.bootsoak.growth;

import dev.bootsoak.growth.Comparison.Fit;
import dev.bootsoak.growth.Comparison.Kind;
import dev.bootsoak.growth.Comparison.NextStep;
import dev.bootsoak.pack.Growth;
import dev.bootsoak.pack.Name;
import dev.bootsoak.rules.Sample;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Runs one growth check over the samples of several boots, and says what was shown. */
public final class Comparer {
    private final Growth growth;
    private final Criteria criteria;
    private final Words words;
    private final Planner planner;

    public Comparer(Growth growth, Criteria criteria) {
        this.growth = growth;
        this.criteria = criteria;
        this.words = new Words(growth);
        this.planner = new Planner(words, criteria);
    }

    /**
     * Compares.
     *
     * @param unusable how many boots gave no sample
     */
    public Comparison compare(List<Sample> samples, int unusable) {
        List<Level> levels = levels(samples);
        if (levels.size() < 2) {
            return tooFewLevels(levels, unusable);
        }
        Contrast contrast = Contrast.of(levels, criteria);
        Decision decision = Decision.of(contrast);
        BigFraction capacity = samples.stream()
                .map(Sample::capacity)
                .filter(Objects::nonNull)
                .min(Comparator.naturalOrder())
                .orElse(null);
        Explanation explanation = new Explanation(words, contrast, decision, levels, capacity);
        List<String> details = new ArrayList<>(explanation.details());
        details.addAll(leftOut(unusable));
        return result(
                decision.kind(),
                explanation.headline(),
                details,
                levels,
                explanation.fit(),
                planner.after(decision, contrast).orElse(null));
    }

    /** For boots whose packs disagree on the criteria. */
    Comparison mixed(Map<List<String>, Criteria> byPacks) {
        List<String> details = new ArrayList<>();
        byPacks.forEach((packs, theirs) -> details.add("Some have the packs " + String.join(", ", packs)
                + " and a tolerance of " + Words.number(theirs.tolerance()) + "."));
        details.add("Compare the logs of each kernel alone. If they are of one kernel, name its packs with --pack.");
        return result(Kind.INCONCLUSIVE, "the boots are judged by different criteria", details, List.of(), null, null);
    }

    private static List<Level> levels(List<Sample> samples) {
        Map<BigFraction, Level> byWork = new TreeMap<>();
        for (Sample sample : samples) {
            byWork.computeIfAbsent(sample.work(), work -> new Level(work, new ArrayList<>()))
                    .values()
                    .add(sample.value());
        }
        return List.copyOf(byWork.values());
    }

    private Comparison tooFewLevels(List<Level> levels, int unusable) {
        List<String> details = new ArrayList<>();
        details.add("It takes two counts of " + growth.workUnit().many() + " to tell a fixed cost from a leak.");
        details.addAll(leftOut(unusable));
        if (levels.isEmpty()) {
            return result(
                    Kind.INCONCLUSIVE,
                    "no boot has a usable '" + growth.measure().local() + "'",
                    details,
                    levels,
                    null,
                    null);
        }
        Level only = levels.get(0);
        String headline = "'" + growth.measure().local() + "' is known only at " + words.work(only.work());
        return result(Kind.INCONCLUSIVE, headline, details, levels, null, planner.second(only));
    }

    private List<String> leftOut(int unusable) {
        return unusable == 0
                ? List.of()
                : List.of("Left out: " + Words.boots(unusable) + " with no usable '"
                        + growth.measure().local() + "', to fix and run again.");
    }

    private Comparison result(
            Kind kind,
            String headline,
            List<String> details,
            List<Level> levels,
            @Nullable Fit fit,
            @Nullable NextStep next) {
        BigFraction ceiling = criteria.ceiling();
        return new Comparison(
                growth.measure().local(),
                growth.work().local(),
                kind,
                kind == Kind.LEAK && fit != null ? growth.token() + "=" + Words.number(fit.growth()) : null,
                kind == Kind.LEAK ? growth.explains().stream().map(Name::local).toList() : List.of(),
                kind == Kind.LEAK ? growth.fix() : "",
                headline,
                List.copyOf(details),
                levels.stream()
                        .map(level -> new Comparison.Level(
                                Words.exact(level.work()),
                                level.values().stream().map(Words::exact).toList()))
                        .toList(),
                Words.exact(criteria.tolerance()),
                Words.exact(criteria.slope()),
                ceiling == null ? null : Words.exact(ceiling),
                fit,
                next);
    }
}
