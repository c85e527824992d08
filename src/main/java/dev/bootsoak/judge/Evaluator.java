package dev.bootsoak.judge;

import dev.bootsoak.pack.Each;
import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Template;
import dev.bootsoak.pack.Value;
import dev.bootsoak.read.boot.Boot;
import dev.bootsoak.read.boot.Row;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Evaluates expressions against one boot. */
final class Evaluator {
    /** One pass of an {@code each}, and the row that it comes from. */
    record Iteration(Focus focus, @Nullable Row origin) {}

    private static final List<Iteration> ONCE = List.of(new Iteration(Focus.NONE, null));

    private final Boot boot;
    private final Map<Name, Value> parameters;
    private final BiFunction<Name, Focus, Result> measures;
    private final Queries queries;
    private final Operations operations;

    Evaluator(Boot boot, RuleSet ruleSet, BiFunction<Name, Focus, Result> measures) {
        this.boot = boot;
        this.parameters = ruleSet.parameters();
        this.operations = ruleSet.operations();
        this.measures = measures;
        this.queries = new Queries(boot, ruleSet.catalog(), this::evaluate);
    }

    Result evaluate(Expr expr, Focus focus) {
        if (expr instanceof Expr.Literal literal) {
            return Result.of(literal.value());
        } else if (expr instanceof Expr.ParamRef reference) {
            return Result.of(Objects.requireNonNull(parameters.get(reference.param())));
        } else if (expr instanceof Expr.MeasureRef reference) {
            return measures.apply(reference.measure(), focus);
        } else if (expr instanceof Expr.OwnField own) {
            return Queries.field(Objects.requireNonNull(focus.row()), own.field());
        } else if (expr instanceof Expr.CurrentKey) {
            return Result.of(Objects.requireNonNull(focus.key()).value());
        } else if (expr instanceof Expr.Query query) {
            return queries.answer(query, focus.key());
        } else if (expr instanceof Expr.Before order) {
            return queries.before(order, focus.key());
        } else if (expr instanceof Expr.Unary unary) {
            return Operations.apply(unary.function(), evaluate(unary.operand(), focus));
        } else if (expr instanceof Expr.Binary binary) {
            return operations.apply(binary.operator(), evaluate(binary.left(), focus), evaluate(binary.right(), focus));
        }
        Expr.Choice choice = (Expr.Choice) expr;
        Result condition = evaluate(choice.condition(), focus);
        return condition.isUnknown()
                ? condition
                : evaluate(condition.isTrue() ? choice.whenTrue() : choice.whenFalse(), focus);
    }

    /** Fills in a template, passing each placeholder's text through a filter. */
    String render(Template template, Focus focus, UnaryOperator<String> filter) {
        StringBuilder text = new StringBuilder();
        for (Expr part : template.parts()) {
            String shown = evaluate(part, focus).value().show();
            text.append(part instanceof Expr.Literal ? shown : filter.apply(shown));
        }
        return text.toString();
    }

    /** The iterations of a check or measure. With no {@code each} there is one. */
    List<Iteration> iterations(@Nullable Each each) {
        if (each == null) {
            return ONCE;
        }
        String field = each.key();
        if (field == null) {
            return iterationsOver(boot.tally(each.event()).rows());
        }
        List<Iteration> iterations = new ArrayList<>();
        queries.byKey(each.event(), field)
                .forEach((key, rows) ->
                        iterations.add(new Iteration(new Focus(null, new Focus.Key(field, key)), rows.get(0))));
        return iterations;
    }

    boolean hasIterations(@Nullable Each each) {
        return each == null || boot.has(each.event());
    }

    /**
     * The iterations for which a guard may hold. Dozens of rules may each pick one occurrence with {@code when name == ...},
     * so those are looked up.
     */
    List<Iteration> iterations(@Nullable Each each, @Nullable Expr guard) {
        if (each != null
                && each.key() == null
                && guard instanceof Expr.Binary test
                && test.operator() == Expr.Operator.SAME
                && test.left() instanceof Expr.OwnField own
                && test.right() instanceof Expr.Literal wanted) {
            Map<Value, List<Row>> index = queries.byKey(each.event(), own.field());
            if (!index.containsKey(Queries.UNKNOWN_KEY)) {
                return iterationsOver(index.getOrDefault(wanted.value(), List.of()));
            }
        }
        return iterations(each);
    }

    private static List<Iteration> iterationsOver(List<Row> rows) {
        List<Iteration> iterations = new ArrayList<>(rows.size());
        for (Row row : rows) {
            iterations.add(new Iteration(new Focus(row, null), row));
        }
        return iterations;
    }
}
