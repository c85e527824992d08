package dev.bootsoak.rules;

import dev.bootsoak.pack.Growth;
import dev.bootsoak.pack.Measure;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.pack.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * All that follows from a choice of packs, and so is the same for many boots.
 *
 * @param rules those that run
 * @param declared the names of all rules of the applied packs, also those that sit out
 */
record Agenda(
        PackChoice.Selection selection,
        List<String> packNames,
        List<Rule> rules,
        List<Name> declared,
        List<Measure> measures,
        List<Growth> growths,
        Map<Name, Value> parameters) {
    static Agenda of(PackChoice.Selection selection, Map<Name, Value> parameters) {
        List<Rule> rules = new ArrayList<>();
        List<Name> declared = new ArrayList<>();
        List<Measure> measures = new ArrayList<>();
        List<Growth> growths = new ArrayList<>();
        Set<Name> disabled = new HashSet<>();
        for (Pack pack : selection.applied()) {
            disabled.addAll(pack.disabled());
            measures.addAll(pack.measures());
            pack.rules().forEach(rule -> declared.add(rule.name()));
        }
        for (Pack pack : selection.active()) {
            rules.addAll(pack.rules());
            growths.addAll(pack.growths());
        }
        rules.removeIf(rule -> disabled.contains(rule.name()));
        return new Agenda(
                selection,
                selection.applied().stream().map(Pack::name).toList(),
                rules,
                declared,
                measures,
                growths,
                parameters);
    }
}
