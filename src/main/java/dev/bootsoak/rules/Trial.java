package dev.bootsoak.rules;

import dev.bootsoak.events.Boot;
import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.Measure;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.pack.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Runs rules and measures on one boot. Each runs once, on demand, because a rule can void a measure that another reads. */
final class Trial {
    /** A turn of a check that failed, or that could not be decided. */
    record Miss(Rule.Check check, Evaluator.Turn turn, Result result) {}

    record Ruling(Rule rule, Outcome outcome, List<Miss> failures, List<Miss> undecided) {}

    private final Catalog catalog;
    private final List<Rule> rules;
    private final Evaluator evaluator;
    private final Map<Name, Ruling> rulings = new HashMap<>();
    private final Memo<Measure, Focus.Key, Result> measured = new Memo<>();

    Trial(Boot boot, Catalog catalog, List<Rule> rules, Map<Name, Value> parameters) {
        this.catalog = catalog;
        this.rules = rules;
        this.evaluator = new Evaluator(boot, catalog, parameters, this::measure);
    }

    List<Rule> rules() {
        return rules;
    }

    Evaluator evaluator() {
        return evaluator;
    }

    Ruling ruling(Rule rule) {
        Ruling ruling = rulings.get(rule.name());
        if (ruling == null) {
            ruling = run(rule);
            rulings.put(rule.name(), ruling);
        }
        return ruling;
    }

    /** A rule that was never run did not apply. */
    Outcome outcomeOf(Name rule) {
        Ruling ruling = rulings.get(rule);
        return ruling == null ? Outcome.NOT_APPLICABLE : ruling.outcome;
    }

    Result measure(Name name, Focus focus) {
        Measure measure = catalog.measure(name);
        Focus.Key key = measure.each() == null ? null : focus.key();
        return measured.get(measure, key, () -> {
            Result voided = voided(name, key);
            return voided != null ? voided : evaluator.evaluate(measure.value(), new Focus(null, key));
        });
    }

    /** A premise that cannot be checked voids a measure just as a broken one does. */
    private @Nullable Result voided(Name measure, Focus.@Nullable Key key) {
        for (Rule rule : rules) {
            if (rule.voids().contains(measure)) {
                Ruling ruling = ruling(rule);
                for (Miss miss : ruling.failures) {
                    if (concerns(miss, key)) {
                        return Result.of(new Value.Unknown(measure.local() + " is void because of "
                                + rule.name().local()));
                    }
                }
                for (Miss miss : ruling.undecided) {
                    if (concerns(miss, key)) {
                        return miss.result;
                    }
                }
            }
        }
        return null;
    }

    private static boolean concerns(Miss miss, Focus.@Nullable Key key) {
        Focus.Key missed = miss.turn.focus().key();
        return key == null || missed == null || !missed.field().equals(key.field()) || missed.equals(key);
    }

    private Ruling run(Rule rule) {
        Outcome outcome = Outcome.NOT_APPLICABLE;
        List<Miss> failures = new ArrayList<>();
        List<Miss> undecided = new ArrayList<>();
        for (Rule.Check check : rule.checks()) {
            if (check.isForbid() && !evaluator.hasTurns(check.each())) {
                outcome = outcome.stronger(Outcome.PASSED);
            }
            Expr guard = check.guard();
            for (Evaluator.Turn turn : evaluator.turns(check.each(), guard)) {
                Result applies = guard == null ? Result.TRUE : evaluator.evaluate(guard, turn.focus());
                if (applies.isFalse()) {
                    continue;
                }
                Result holds = evaluator.evaluate(check.condition(), turn.focus());
                if (holds.isTrue()) {
                    outcome = outcome.stronger(Outcome.PASSED);
                } else if (holds.isFalse() && applies.isTrue() && rule.severity() == Rule.Severity.INCONCLUSIVE) {
                    outcome = Outcome.UNKNOWN;
                    String why = evaluator.render(check.message(), turn.focus(), text -> text);
                    undecided.add(new Miss(check, turn, holds.with(new Value.Unknown(why))));
                } else if (holds.isFalse() && applies.isTrue()) {
                    outcome = Outcome.FAILED;
                    failures.add(new Miss(check, turn, holds));
                } else {
                    outcome = outcome.stronger(Outcome.UNKNOWN);
                    undecided.add(new Miss(check, turn, applies.isUnknown() ? applies : holds));
                }
            }
        }
        return new Ruling(rule, outcome, failures, undecided);
    }
}
