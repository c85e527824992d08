package dev.bootsoak.growth;

import dev.bootsoak.judge.Judge;
import dev.bootsoak.judge.Judgement;
import dev.bootsoak.judge.Sample;
import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.Growth;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Runs every growth check that applies to a set of judged boots. */
public final class Soak {
    private final Growth growth;
    private final Judge judge;

    private Soak(Growth growth, Judge judge) {
        this.growth = growth;
        this.judge = judge;
    }

    /** One analysis for each check, kernel and series. Those of one check come worst first. */
    public static List<Analysis> analyse(Judge judge, List<Judgement> boots) {
        List<Growth> growths = growths(appliedTo(boots, judge));
        if (growths.isEmpty()) {
            // With no boot recognised, the answer is still a comparison: an inconclusive one.
            growths = List.of(growths(judge.loaded()).stream()
                    .findFirst()
                    .orElseThrow(() ->
                            new PackException("no pack in use has a 'growth' check, so there is nothing to compare")));
        }
        List<Analysis> all = new ArrayList<>();
        for (Growth growth : growths) {
            List<Analysis> ofCheck = new Soak(growth, judge).analyse(boots);
            ofCheck.sort((left, right) -> right.decision()
                    .kind()
                    .asVerdict()
                    .compareTo(left.decision().kind().asVerdict()));
            all.addAll(ofCheck);
        }
        return all;
    }

    private static List<Pack> appliedTo(List<Judgement> boots, Judge judge) {
        Set<String> names = new HashSet<>();
        boots.forEach(boot -> names.addAll(boot.result().packs()));
        return judge.loaded().stream()
                .filter(pack -> names.contains(pack.name()))
                .toList();
    }

    private static List<Growth> growths(List<Pack> packs) {
        return packs.stream().flatMap(pack -> pack.growths().stream()).toList();
    }

    /** Boots of different kernels are compared apart. One whose kernel is unknown joins the others only if they have one. */
    private List<Analysis> analyse(List<Judgement> boots) {
        Map<@Nullable String, List<Judgement>> byKernel = new LinkedHashMap<>();
        List<Judgement> usable = new ArrayList<>();
        int unusable = 0;
        for (Judgement boot : boots) {
            List<Sample> samples = samplesOf(boot);
            if (!samples.isEmpty()) {
                usable.add(boot);
                byKernel.computeIfAbsent(samples.get(0).origin().kernel(), any -> new ArrayList<>())
                        .add(boot);
            } else if (boot.samples().isEmpty()
                    || boot.result().packs().contains(growth.measure().pack())) {
                unusable++;
            }
        }
        if (byKernel.size() - (byKernel.containsKey(null) ? 1 : 0) <= 1) {
            return ofOneKernel(null, usable.isEmpty() ? boots : usable, unusable);
        }
        List<Analysis> all = new ArrayList<>();
        for (Map.Entry<@Nullable String, List<Judgement>> kernel : byKernel.entrySet()) {
            all.addAll(ofOneKernel(Objects.requireNonNullElse(kernel.getKey(), ""), kernel.getValue(), unusable));
        }
        return all;
    }

    /** Only the boots that give a sample decide the criteria, or a stray log of another kernel could loosen them. */
    private List<Analysis> ofOneKernel(@Nullable String kernel, List<Judgement> boots, int unusable) {
        List<List<Sample>> byBoot = new ArrayList<>();
        List<Sample> all = new ArrayList<>();
        Map<List<String>, Criteria> criteria = new LinkedHashMap<>();
        for (Judgement boot : boots) {
            List<Sample> samples = samplesOf(boot);
            if (all.addAll(samples)) {
                byBoot.add(samples);
                criteria.computeIfAbsent(boot.result().packs(), any -> criteria(appliedTo(List.of(boot), judge)));
            }
        }
        if (criteria.isEmpty()) {
            criteria.put(List.of(), criteria(appliedTo(boots, judge)));
        }
        List<Series> byKey = Series.byKey(kernel, all);
        boolean keysAreLevels = Series.keysAreLevels(byBoot, byKey);
        List<Analysis> analyses = new ArrayList<>();
        if (keysAreLevels) {
            analyses.add(Analysis.of(growth, new Series(kernel, null, all), criteria, unusable));
        }
        for (Series series : byKey) {
            Analysis ofKey = Analysis.of(
                    growth,
                    series,
                    criteria,
                    unusable + byBoot.size() - series.samples().size());
            // A level that also grows from boot to boot must not vanish among the others.
            if (!keysAreLevels || (series.key() != null && ofKey.decision() == Decision.LEAK)) {
                analyses.add(ofKey);
            }
        }
        return analyses;
    }

    @SuppressWarnings("ReferenceEquality") // A sample holds the very check that took it.
    private List<Sample> samplesOf(Judgement boot) {
        return boot.samples().stream()
                .filter(sample -> sample.growth() == growth)
                .toList();
    }

    private Criteria criteria(List<Pack> applied) {
        Expr ceiling = growth.ceiling();
        Criteria criteria = new Criteria(
                number(growth.tolerance(), applied),
                number(growth.slope(), applied),
                number(growth.span(), applied),
                number(growth.resolution(), applied),
                ceiling == null ? null : number(ceiling, applied));
        if (criteria.tolerance().signum() < 0
                || criteria.span().compareTo(BigFraction.ONE) < 0
                || criteria.resolution().signum() <= 0) {
            throw unusable("it needs a tolerance of at least 0, a span of at least 1 and a resolution above 0");
        }
        return criteria;
    }

    private BigFraction number(Expr expr, List<Pack> applied) {
        if (judge.constant(expr, applied) instanceof Value.Num number) {
            return number.exact();
        }
        throw unusable("one of its settings divides by zero");
    }

    private PackException unusable(String why) {
        return new PackException("cannot compare '" + growth.measure().local() + "': " + why);
    }
}
