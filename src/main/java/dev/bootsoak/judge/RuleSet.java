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
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * The rules, measures and parameters of one choice of packs. Many boots share it.
 *
 * @param rules those that run
 * @param declared all rules of the applied packs, also those that are disabled or do not run
 */
record RuleSet(
        PackChoice.Selection selection,
        List<String> packNames,
        List<Rule> rules,
        List<Declared> declared,
        List<Measure> measures,
        List<Growth> growths,
        Map<Name, Value> parameters,
        Catalog catalog) {

    /** A rule with its possible results, which the boots share so that a thousand of them take little memory. */
    record Declared(Name name, Map<Outcome, RuleResult> results) {
        static Declared of(Name name) {
            Map<Outcome, RuleResult> results = new EnumMap<>(Outcome.class);
            for (Outcome outcome : Outcome.values()) {
                results.put(outcome, new RuleResult(name.pack(), name.local(), outcome));
            }
            return new Declared(name, results);
        }
    }

    static RuleSet of(PackChoice.Selection selection, Map<Name, Value> parameters) {
        List<Rule> rules = new ArrayList<>();
        List<Declared> declared = new ArrayList<>();
        List<Measure> measures = new ArrayList<>();
        List<Growth> growths = new ArrayList<>();
        Set<Name> disabled = new HashSet<>();
        List<Pack> all = new ArrayList<>(selection.fatalOnly());
        all.addAll(selection.applied());
        for (Pack pack : selection.applied()) {
            disabled.addAll(pack.disabled());
            measures.addAll(pack.measures());
            pack.rules().forEach(rule -> declared.add(Declared.of(rule.name())));
        }
        for (Pack pack : selection.active()) {
            rules.addAll(pack.rules());
            growths.addAll(pack.growths());
        }
        for (Pack pack : selection.fatalOnly()) {
            List<Rule> fatal = pack.rules().stream().filter(Rule::fatal).toList();
            rules.addAll(fatal);
            fatal.forEach(rule -> declared.add(Declared.of(rule.name())));
        }
        rules.removeIf(rule -> disabled.contains(rule.name()));
        return new RuleSet(
                selection,
                selection.applied().stream().map(Pack::name).toList(),
                rules,
                declared,
                measures,
                growths,
                parameters,
                new Catalog(Pack.withDependencies(all)));
    }
}
