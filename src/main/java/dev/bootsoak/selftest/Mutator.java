package dev.bootsoak.selftest;

import dev.bootsoak.pack.Each;
import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.Expr.Operator;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.pack.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Makes the mutants of one check of a rule. */
final class Mutator {
    private final Rule rule;
    private final int index;
    private final Rule.Check check;
    private final ExprText text;
    private final List<Mutant> mutants = new ArrayList<>();

    private Mutator(Rule rule, int index) {
        this.rule = rule;
        this.index = index;
        this.check = rule.checks().get(index);
        Each each = check.each();
        this.text = new ExprText(each == null ? "" : Objects.requireNonNullElse(each.key(), ""));
    }

    static List<Mutant> of(Rule rule) {
        List<Mutant> mutants = new ArrayList<>();
        for (int i = 0; i < rule.checks().size(); i++) {
            mutants.addAll(new Mutator(rule, i).mutate());
        }
        return mutants;
    }

    private List<Mutant> mutate() {
        Expr condition = check.condition();
        Each each = check.each();
        String demand =
                check.isForbid() && each != null ? "forbid " + each.event().local() : text.of(condition);
        List<Rule.Check> others = new ArrayList<>(rule.checks());
        others.remove(index);
        mutants.add(new Mutant(
                rule.withChecks(others),
                check.place(),
                "drop '" + demand + "'",
                "a failing example that breaks only this check"));
        if (!check.isForbid()) {
            add(
                    check.withCondition(new Expr.Unary(Expr.Function.NOT, condition)),
                    "invert '" + demand + "'",
                    "an example to which this check applies");
        }
        dropDemands(condition, check::withCondition);
        descend(condition, check::withCondition);
        Expr guard = check.guard();
        if (guard != null) {
            add(
                    check.withGuard(null),
                    "drop the guard '" + text.of(guard) + "'",
                    "a passing example in which the guard is false and '" + demand + "' does not hold");
            descend(guard, check::withGuard);
        }
        return mutants;
    }

    /** Each side of a required 'and' is a demand of its own. */
    private void dropDemands(Expr expr, Function<Expr, Rule.Check> rebuild) {
        if (expr instanceof Expr.Binary both && both.operator() == Operator.AND) {
            dropDemand(both.left(), rebuild.apply(both.right()));
            dropDemand(both.right(), rebuild.apply(both.left()));
            dropDemands(both.left(), left -> rebuild.apply(new Expr.Binary(Operator.AND, left, both.right())));
            dropDemands(both.right(), right -> rebuild.apply(new Expr.Binary(Operator.AND, both.left(), right)));
        }
    }

    private void dropDemand(Expr dropped, Rule.Check without) {
        add(
                without,
                "drop '" + text.of(dropped) + "'",
                "a failing example that breaks only '" + text.of(dropped) + "'");
    }

    private void descend(Expr expr, Function<Expr, Rule.Check> rebuild) {
        if (expr instanceof Expr.Before order) {
            replace(
                    order,
                    new Expr.Before(/* earlier= */ order.later(), /* later= */ order.earlier()),
                    rebuild,
                    "an example in which this order decides the result");
        } else if (expr instanceof Expr.Binary binary) {
            boundaries(binary, rebuild);
        }
        List<Expr> operands = expr.operands();
        for (int i = 0; i < operands.size(); i++) {
            descend(operands.get(i), rebuild.compose(replacing(expr, i)));
        }
    }

    private void boundaries(Expr.Binary comparison, Function<Expr, Rule.Check> rebuild) {
        Operator operator = comparison.operator();
        switch (operator) {
            case AT_MOST, GREATER -> {
                move(comparison, 1, 1, rebuild);
                move(comparison, -1, 0, rebuild);
            }
            case LESS, AT_LEAST -> {
                move(comparison, 1, 0, rebuild);
                move(comparison, -1, -1, rebuild);
            }
            case EQUAL -> {
                Expr gap = new Expr.Unary(
                        Expr.Function.ABS, new Expr.Binary(Operator.SUBTRACT, comparison.left(), comparison.right()));
                add(
                        rebuild.apply(new Expr.Binary(Operator.AT_MOST, gap, new Expr.Literal(Value.Num.of(1)))),
                        "let '" + text.of(comparison) + "' be off by one",
                        "an example in which the two sides differ by exactly 1");
            }
            case UNEQUAL -> move(comparison, 1, 0, rebuild);
            default -> {}
        }
    }

    /** Moves the right side by a step. The two forms differ only where the left side is at the given offset from it. */
    private void move(Expr.Binary comparison, int step, int offset, Function<Expr, Rule.Check> rebuild) {
        Expr boundary = new Expr.Binary(Operator.EQUAL, comparison.left(), plus(comparison.right(), offset));
        replace(
                comparison,
                new Expr.Binary(comparison.operator(), comparison.left(), plus(comparison.right(), step)),
                rebuild,
                "an example that '" + text.of(boundary) + "' decides");
    }

    private static Expr plus(Expr expr, int step) {
        if (expr instanceof Expr.Literal literal && literal.value() instanceof Value.Num number) {
            return new Expr.Literal(new Value.Num(number.exact().add(step)));
        }
        return step == 0
                ? expr
                : new Expr.Binary(step > 0 ? Operator.ADD : Operator.SUBTRACT, expr, new Expr.Literal(Value.Num.of(1)));
    }

    private static UnaryOperator<Expr> replacing(Expr parent, int operand) {
        return other -> {
            List<Expr> parts = new ArrayList<>(parent.operands());
            parts.set(operand, other);
            if (parent instanceof Expr.Query query) {
                return new Expr.Query(query.aggregate(), query.event(), query.field(), other);
            } else if (parent instanceof Expr.Unary unary) {
                return new Expr.Unary(unary.function(), other);
            } else if (parent instanceof Expr.Binary binary) {
                return new Expr.Binary(binary.operator(), parts.get(0), parts.get(1));
            }
            return new Expr.Choice(parts.get(0), parts.get(1), parts.get(2));
        };
    }

    private void replace(Expr original, Expr changed, Function<Expr, Rule.Check> rebuild, String missing) {
        add(rebuild.apply(changed), "change '" + text.of(original) + "' to '" + text.of(changed) + "'", missing);
    }

    private void add(Rule.Check changed, String change, String missing) {
        List<Rule.Check> checks = new ArrayList<>(rule.checks());
        checks.set(index, changed);
        mutants.add(new Mutant(rule.withChecks(checks), check.place(), change, missing));
    }
}
