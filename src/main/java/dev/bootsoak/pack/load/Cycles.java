package dev.bootsoak.pack.load;

import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.Rule;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Refuses a rule that needs a measure in order to decide whether that measure is void. */
final class Cycles {
    private Cycles() {}

    static void check(Pack pack) {
        Map<Name, Set<Name>> needs = new HashMap<>();
        for (Pack each : Pack.withDependencies(List.of(pack))) {
            each.measures().forEach(measure -> collect(measure.value(), needsOf(needs, measure.name())));
            for (Rule rule : each.rules()) {
                rule.voids().forEach(voided -> needsOf(needs, voided).addAll(measuresRead(rule)));
            }
        }
        for (Rule rule : pack.rules()) {
            for (Name voided : rule.voids()) {
                if (reaches(needs, measuresRead(rule), voided)) {
                    throw new PackException(
                            rule.place(),
                            "rule '" + rule.name().local() + "' voids '" + voided.local()
                                    + "', so its conditions cannot depend on it");
                }
            }
        }
    }

    private static Set<Name> needsOf(Map<Name, Set<Name>> needs, Name measure) {
        return needs.computeIfAbsent(measure, name -> new HashSet<>());
    }

    private static Set<Name> measuresRead(Rule rule) {
        Set<Name> read = new HashSet<>();
        for (Rule.Check check : rule.checks()) {
            collect(check.condition(), read);
            if (check.guard() != null) {
                collect(check.guard(), read);
            }
        }
        return read;
    }

    private static void collect(Expr expr, Set<Name> into) {
        if (expr instanceof Expr.MeasureRef reference) {
            into.add(reference.measure());
        }
        expr.operands().forEach(operand -> collect(operand, into));
    }

    private static boolean reaches(Map<Name, Set<Name>> needs, Set<Name> start, Name goal) {
        Set<Name> visited = new HashSet<>();
        Deque<Name> open = new ArrayDeque<>(start);
        while (!open.isEmpty()) {
            Name next = open.pop();
            if (visited.add(next)) {
                open.addAll(needs.getOrDefault(next, Set.of()));
            }
        }
        return visited.contains(goal);
    }
}
