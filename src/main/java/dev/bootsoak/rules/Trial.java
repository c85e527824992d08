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

    private record MeasureAt(Name measure, Focus.@Nullable Key key) {}

    private final Catalog catalog;
    private final List<Rule> rules;
    private final Evaluator evaluator;
    private final Map<Name, Ruling> rulings = new HashMap<>();
    private final Map<MeasureAt, Result> measured = new HashMap<>();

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

    Result measure(Name name, Focus focus) {
        Measure measure = catalog.measure(name);
        MeasureAt at = new MeasureAt(name, measure.each() == null ? null : focus.key());
        Result result = measured.get(at);
        if (result == null) {
            Result voided = voided(at);
            result = voided != null ? voided : evaluator.evaluate(measure.value(), new Focus(null, at.key));
            measured.put(at, result);
        }
        return result;
    }

    /** A premise that cannot be checked voids a measure just as a broken one does. */
    private @Nullable Result voided(MeasureAt at) {
        for (Rule rule : rules) {
            if (rule.voids().contains(at.measure)) {
                Ruling ruling = ruling(rule);
                if (ruling.failures.stream().anyMatch(miss -> concerns(miss, at.key))) {
                    return Result.of(new Value.Unknown(at.measure.local() + " is void because of "
                            + rule.name().local()));
                }
                for (Miss miss : ruling.undecided) {
                    if (concerns(miss, at.key)) {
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
            List<Evaluator.Turn> turns = evaluator.turns(check.each());
            if (turns.isEmpty() && check.isForbid()) {
                outcome = outcome.stronger(Outcome.PASSED);
            }
            for (Evaluator.Turn turn : turns) {
                Expr guard = check.guard();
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
