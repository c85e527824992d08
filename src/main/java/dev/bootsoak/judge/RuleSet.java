package dev.bootsoak.judge;

import dev.bootsoak.pack.Growth;
import dev.bootsoak.pack.Measure;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.pack.Value;
import dev.bootsoak.rules.Outcome;
import dev.bootsoak.rules.RuleResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * The rules, measures and parameters of one choice of packs. Many boots share it.
 *
 * @param rules those that run
 * @param voiding the indexes in {@code rules} of those that can void a measure
 * @param declared all rules of the applied packs, also those that are disabled or do not run
 */
record RuleSet(
        PackChoice.Selection selection,
        List<String> packNames,
        List<Rule> rules,
        List<Integer> voiding,
        List<Declared> declared,
        List<Measure> measures,
        List<Growth> growths,
        Map<Name, Value> parameters,
        Catalog catalog) {

    /** A rule with its results so far, which the boots share so that a thousand of them take little memory. */
    static final class Declared {
        private static final int OUTCOMES = Outcome.values().length;

        private final Name name;
        private final @Nullable Integer index;
        private final @Nullable RuleResult[] results = new RuleResult[OUTCOMES];

        /** The index is the rule's place in {@link RuleSet#rules}, or null if it does not run. */
        Declared(Name name, @Nullable Integer index) {
            this.name = name;
            this.index = index;
        }

        /** Two threads may each make the result, which does no harm. */
        @SuppressWarnings("EnumOrdinal")
        RuleResult result(IntFunction<Outcome> outcomeAt) {
            Outcome outcome = index == null ? Outcome.NOT_APPLICABLE : outcomeAt.apply(index);
            RuleResult result = results[outcome.ordinal()];
            if (result == null) {
                result = new RuleResult(name.pack(), name.local(), outcome);
                results[outcome.ordinal()] = result;
            }
            return result;
        }
    }

    static RuleSet of(PackChoice.Selection selection, Map<Name, Value> parameters) {
        List<Rule> rules = new ArrayList<>();
        List<Rule> declared = new ArrayList<>();
        List<Measure> measures = new ArrayList<>();
        List<Growth> growths = new ArrayList<>();
        Set<Name> disabled = new HashSet<>();
        List<Pack> all = new ArrayList<>(selection.fatalOnly());
        all.addAll(selection.applied());
        for (Pack pack : selection.applied()) {
            disabled.addAll(pack.disabled());
            measures.addAll(pack.measures());
            declared.addAll(pack.rules());
        }
        for (Pack pack : selection.active()) {
            rules.addAll(pack.rules());
            growths.addAll(pack.growths());
        }
        for (Pack pack : selection.fatalOnly()) {
            List<Rule> fatal = pack.rules().stream().filter(Rule::fatal).toList();
            rules.addAll(fatal);
            declared.addAll(fatal);
        }
        rules.removeIf(rule -> disabled.contains(rule.name()));
        Map<Name, Integer> indexes = new HashMap<>(2 * rules.size());
        List<Integer> voiding = new ArrayList<>();
        for (int index = 0; index < rules.size(); index++) {
            indexes.put(rules.get(index).name(), index);
            if (!rules.get(index).voids().isEmpty()) {
                voiding.add(index);
            }
        }
        return new RuleSet(
                selection,
                selection.applied().stream().map(Pack::name).toList(),
                rules,
                voiding,
                declared.stream()
                        .map(rule -> new Declared(rule.name(), indexes.get(rule.name())))
                        .toList(),
                measures,
                growths,
                parameters,
                new Catalog(Pack.withDependencies(all)));
    }
}
