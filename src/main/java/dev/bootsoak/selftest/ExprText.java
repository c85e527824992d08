package dev.bootsoak.selftest;

import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.Expr.Operator;
import dev.bootsoak.pack.Value;
import java.util.Locale;

/**
 * Spells an expression as a pack would.
 *
 * @param key the name of the key that the expression's check runs over
 */
record ExprText(String key) {

    String of(Expr expr) {
        if (expr instanceof Expr.Literal literal) {
            return literal(literal.value());
        } else if (expr instanceof Expr.ParamRef reference) {
            return reference.param().local();
        } else if (expr instanceof Expr.MeasureRef reference) {
            return reference.measure().local();
        } else if (expr instanceof Expr.OwnField own) {
            return own.field();
        } else if (expr instanceof Expr.Query query) {
            return query(query);
        } else if (expr instanceof Expr.Before order) {
            return order.earlier().local() + " before " + order.later().local();
        } else if (expr instanceof Expr.Unary unary) {
            return switch (unary.function()) {
                case NOT -> "not " + operand(unary.operand(), precedence(Operator.EQUAL));
                case NEGATE -> "-" + operand(unary.operand(), Integer.MAX_VALUE);
                default -> lower(unary.function()) + "(" + of(unary.operand()) + ")";
            };
        } else if (expr instanceof Expr.Binary binary) {
            int level = precedence(binary.operator());
            return operand(binary.left(), level) + " " + binary.operator().symbol() + " "
                    + operand(binary.right(), level + 1);
        } else if (expr instanceof Expr.Choice choice) {
            return "(if " + of(choice.condition()) + " then " + of(choice.whenTrue()) + " else "
                    + of(choice.whenFalse()) + ")";
        }
        return key;
    }

    private String operand(Expr expr, int least) {
        return expr instanceof Expr.Binary binary && precedence(binary.operator()) < least
                ? "(" + of(expr) + ")"
                : of(expr);
    }

    private String query(Expr.Query query) {
        String subject = query.event().local() + (query.field() == null ? "" : "." + query.field());
        Expr filter = query.filter();
        return query.aggregate() == Expr.Aggregate.ONLY
                ? subject
                : lower(query.aggregate()) + "(" + subject + (filter == null ? "" : " where " + of(filter)) + ")";
    }

    private static String literal(Value value) {
        if (value instanceof Value.Items) {
            return "[" + value.show() + "]";
        }
        return value instanceof Value.Text ? "\"" + value.show() + "\"" : value.show();
    }

    private static int precedence(Operator operator) {
        return switch (operator) {
            case OR -> 1;
            case AND -> 2;
            case ADD, SUBTRACT -> 4;
            case MULTIPLY, DIVIDE, REMAINDER -> 5;
            default -> 3;
        };
    }

    private static String lower(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }
}
