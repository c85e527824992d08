package dev.bootsoak.pack;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * A checked rule file. Every collection holds the pack's own declarations only.
 *
 * @param includes packs that apply whenever this one does
 * @param uses packs whose names this one refers to, and that apply when they recognise a boot themselves
 * @param settings this pack's values for the parameters of others
 * @param reads for each event, the fields that an expression of this pack reads
 */
public record Pack(
        String name,
        String about,
        List<Pack> includes,
        List<Pack> uses,
        Dialect dialect,
        List<Param> params,
        Map<String, Value.Items> lists,
        Map<Name, Value> settings,
        Set<Name> disabled,
        List<Measure> measures,
        List<Growth> growths,
        List<Rule> rules,
        Hints hints,
        Sampling sampling,
        Map<Name, Set<String>> reads) {

    /** Whether it describes firmware, a kernel or the like, and not a load that can run on any of them. */
    public boolean isSystem() {
        return dialect.stage() != null;
    }

    /** This pack with one of its rules in another form. */
    public Pack with(Rule changed) {
        List<Rule> all = rules.stream()
                .map(rule -> rule.name().equals(changed.name()) ? changed : rule)
                .toList();
        return new Pack(
                name, about, includes, uses, dialect, params, lists, settings, disabled, measures, growths, all, hints,
                sampling, reads);
    }

    public Pack with(Sampling other) {
        return new Pack(
                name, about, includes, uses, dialect, params, lists, settings, disabled, measures, growths, rules,
                hints, other, reads);
    }

    /** The packs and all that they include, each once and after its includes. */
    public static List<Pack> withIncludes(List<Pack> packs) {
        return closure(packs, pack -> pack.includes.stream());
    }

    /** The packs and all that they include or use, each once and after what it depends on. */
    public static List<Pack> withDependencies(List<Pack> packs) {
        return closure(packs, pack -> Stream.concat(pack.includes.stream(), pack.uses.stream()));
    }

    private static List<Pack> closure(List<Pack> packs, Function<Pack, Stream<Pack>> edges) {
        Map<String, Pack> found = new LinkedHashMap<>();
        packs.forEach(pack -> visit(pack, edges, found));
        return List.copyOf(found.values());
    }

    private static void visit(Pack pack, Function<Pack, Stream<Pack>> edges, Map<String, Pack> found) {
        if (!found.containsKey(pack.name)) {
            edges.apply(pack).forEach(next -> visit(next, edges, found));
            found.put(pack.name, pack);
        }
    }
}
