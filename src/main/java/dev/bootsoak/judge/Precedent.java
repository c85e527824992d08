package dev.bootsoak.judge;

import dev.bootsoak.judge.RuleRunner.RuleRun;
import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.read.boot.Boot;
import dev.bootsoak.read.boot.Tally;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The rules that found nothing wrong with one boot. The boots of a soak differ in few events, and such a rule need not run
 * again on a boot in which its events have the same values.
 */
final class Precedent {
    /** An event as that boot had it, and the places of the rules that read it. */
    private record Input(Tally tally, List<Integer> readers) {}

    private final Map<Name, Input> inputs = new HashMap<>();
    private final @Nullable RuleRun[] runs;

    Precedent(Boot boot, RuleRun[] all) {
        runs = new RuleRun[all.length];
        for (int index = 0; index < all.length; index++) {
            List<Name> events = new ArrayList<>();
            if (all[index].isClean() && readsOnlyValues(all[index].rule(), events)) {
                runs[index] = all[index];
                for (Name event : events) {
                    inputs.computeIfAbsent(event, any -> new Input(boot.tally(event), new ArrayList<>()))
                            .readers
                            .add(index);
                }
            }
        }
    }

    /** For each rule, what it would make of another boot, or null if it must run to tell. */
    @Nullable
    RuleRun[] runsFor(Boot boot) {
        @Nullable RuleRun[] known = runs.clone();
        inputs.forEach((event, input) -> {
            if (!boot.tally(event).hasValuesOf(input.tally)) {
                for (int index : input.readers) {
                    known[index] = null;
                }
            }
        });
        return known;
    }

    /** Whether the values of some events decide the rule, and their places in the log do not. Adds those events. */
    private static boolean readsOnlyValues(Rule rule, List<Name> events) {
        boolean only = true;
        for (Rule.Check check : rule.checks()) {
            if (check.each() != null) {
                events.add(check.each().event());
            }
            only &= readsOnlyValues(check.condition(), events)
                    && (check.guard() == null || readsOnlyValues(check.guard(), events));
        }
        return only;
    }

    private static boolean readsOnlyValues(Expr expr, List<Name> events) {
        // A measure also depends on the rules that can void it.
        boolean only = !(expr instanceof Expr.Before || expr instanceof Expr.MeasureRef);
        if (expr instanceof Expr.Query query) {
            events.add(query.event());
            only = switch (query.aggregate()) {
                case SEEN, COMPLETE, COUNT, ONLY, DISTINCT, MIN, MAX, SUM, FIRST -> true;
                case LAST, ENDS_WITH -> false;
            };
        }
        for (Expr operand : expr.operands()) {
            only &= readsOnlyValues(operand, events);
        }
        return only;
    }
}
