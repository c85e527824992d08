package dev.bootsoak.growth;

import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.Growth;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.Value;
import dev.bootsoak.rules.Judge;
import dev.bootsoak.rules.Judgement;
import dev.bootsoak.rules.Sample;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.hipparchus.fraction.BigFraction;

/** Runs every growth check that applies to a set of judged boots. */
public final class Soak {
    private Soak() {}

    public static List<Comparison> compare(Judge judge, List<Judgement> boots) {
        List<Growth> growths = growths(appliedTo(boots, judge));
        // With no boot recognised, the answer is still a comparison: an inconclusive one.
        return (growths.isEmpty() ? growths(judge.loaded()).subList(0, 1) : growths)
                .stream().map(growth -> compare(growth, judge, boots)).toList();
    }

    private static List<Pack> appliedTo(List<Judgement> boots, Judge judge) {
        Set<String> names =
                boots.stream().flatMap(boot -> boot.result().packs().stream()).collect(Collectors.toSet());
        return judge.loaded().stream()
                .filter(pack -> names.contains(pack.name()))
                .toList();
    }

    private static List<Growth> growths(List<Pack> packs) {
        return packs.stream().flatMap(pack -> pack.growths().stream()).toList();
    }

    /** Only the boots that give a sample decide the criteria, or a stray log of another kernel could loosen them. */
    private static Comparison compare(Growth growth, Judge judge, List<Judgement> boots) {
        List<Sample> samples = new ArrayList<>();
        Map<List<String>, Criteria> byPacks = new LinkedHashMap<>();
        int unusable = 0;
        for (Judgement boot : boots) {
            List<String> packs = boot.result().packs();
            if (samples.addAll(samplesOf(growth, boot))) {
                byPacks.computeIfAbsent(packs, any -> criteria(growth, judge, appliedTo(List.of(boot), judge)));
            } else if (boot.samples().isEmpty()
                    || packs.contains(growth.measure().pack())) {
                unusable++;
            }
        }
        List<Criteria> kinds = List.copyOf(byPacks.values());
        Criteria criteria = kinds.isEmpty() ? criteria(growth, judge, appliedTo(boots, judge)) : kinds.get(0);
        Comparer comparer = new Comparer(growth, criteria);
        return kinds.stream().allMatch(criteria::decidesAs)
                ? comparer.compare(samples, unusable)
                : comparer.mixed(byPacks);
    }

    @SuppressWarnings("ReferenceEquality") // A sample holds the very check that took it.
    private static List<Sample> samplesOf(Growth growth, Judgement boot) {
        return boot.samples().stream()
                .filter(sample -> sample.growth() == growth)
                .toList();
    }

    private static Criteria criteria(Growth growth, Judge judge, List<Pack> applied) {
        Expr ceiling = growth.ceiling();
        Criteria criteria = new Criteria(
                number(growth, growth.tolerance(), judge, applied),
                number(growth, growth.slope(), judge, applied),
                number(growth, growth.span(), judge, applied),
                number(growth, growth.resolution(), judge, applied),
                ceiling == null ? null : number(growth, ceiling, judge, applied));
        if (criteria.tolerance().signum() < 0
                || criteria.span().compareTo(BigFraction.ONE) < 0
                || criteria.resolution().signum() <= 0) {
            throw unusable(growth, "it needs a tolerance of at least 0, a span of at least 1 and a resolution above 0");
        }
        return criteria;
    }

    private static BigFraction number(Growth growth, Expr expr, Judge judge, List<Pack> applied) {
        if (judge.constant(expr, applied) instanceof Value.Num number) {
            return number.exact();
        }
        throw unusable(growth, "one of its settings divides by zero");
    }

    private static PackException unusable(Growth growth, String why) {
        return new PackException("cannot compare '" + growth.measure().local() + "': " + why);
    }
}
