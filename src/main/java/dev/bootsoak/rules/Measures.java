package dev.bootsoak.rules;

import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.Growth;
import dev.bootsoak.pack.Measure;
import dev.bootsoak.pack.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Takes the measures of one boot, for its report and for a comparison. */
final class Measures {
    private static final int MOST_KEYS_SHOWN = 100;

    private Measures() {}

    /** Adds a doubt for each required measure that is unknown. */
    static List<Measured> take(List<Measure> declared, Trial trial, List<Doubt> doubts) {
        List<Measured> measures = new ArrayList<>();
        Set<String> taken = new HashSet<>();
        for (Measure measure : declared) {
            String name = taken.add(measure.name().local())
                    ? measure.name().local()
                    : measure.name().toString();
            List<Evaluator.Turn> turns = trial.evaluator().turns(measure.each());
            boolean doubted = measure.optional();
            for (int i = 0; i < turns.size(); i++) {
                Focus focus = turns.get(i).focus();
                Result result = trial.measure(measure.name(), focus);
                String label = focus.key() == null
                        ? name
                        : name + "[" + focus.key().value().show() + "]";
                if (i < MOST_KEYS_SHOWN) {
                    measures.add(measured(label, result.value(), measure.optional()));
                }
                if (result.isUnknown() && !doubted) {
                    doubts.add(FindingWriter.doubt(label, result));
                    doubted = true;
                }
            }
        }
        return List.copyOf(measures);
    }

    private static Measured measured(String name, Value value, boolean optional) {
        return new Measured(
                name,
                value instanceof Value.Num number ? number.decimal() : null,
                value instanceof Value.Text text ? text.text() : null,
                optional);
    }

    /** Only known values enter a comparison. */
    static List<Sample> samples(List<Growth> growths, Catalog catalog, Trial trial) {
        List<Sample> samples = new ArrayList<>();
        Evaluator evaluator = trial.evaluator();
        for (Growth growth : growths) {
            for (Evaluator.Turn turn :
                    evaluator.turns(catalog.measure(growth.measure()).each())) {
                Focus focus = turn.focus();
                Expr capacity = growth.capacity();
                if (trial.measure(growth.work(), focus).value() instanceof Value.Num work
                        && trial.measure(growth.measure(), focus).value() instanceof Value.Num value
                        && evaluator.evaluate(growth.when(), focus).isTrue()) {
                    Value room = capacity == null
                            ? null
                            : evaluator.evaluate(capacity, focus).value();
                    samples.add(new Sample(
                            growth,
                            work.exact(),
                            value.exact(),
                            room instanceof Value.Num known ? known.exact() : null));
                }
            }
        }
        return List.copyOf(samples);
    }
}
