package dev.bootsoak.pack;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An expression whose names are resolved and whose types are checked. */
public sealed interface Expr {
    default List<Expr> operands() {
        return List.of();
    }

    record Literal(Value value) implements Expr {}

    record ParamRef(Name param) implements Expr {}

    record MeasureRef(Name measure) implements Expr {}

    /** A field of the occurrence that an {@code each} or a {@code where} is looking at. */
    record OwnField(String field) implements Expr {}

    /** The key that {@code each KEY of EVENT} is looking at. */
    record CurrentKey() implements Expr {}

    /** A question about all the occurrences of an event that pass the filter. */
    record Query(
            Aggregate aggregate,
            Name event,
            @Nullable String field,
            @Nullable Expr filter) implements Expr {
        @Override
        public List<Expr> operands() {
            return filter == null ? List.of() : List.of(filter);
        }
    }

    /** Every occurrence of one event precedes every occurrence of the other. */
    record Before(Name earlier, Name later) implements Expr {}

    record Unary(Function function, Expr operand) implements Expr {
        @Override
        public List<Expr> operands() {
            return List.of(operand);
        }
    }

    record Binary(Operator operator, Expr left, Expr right) implements Expr {
        @Override
        public List<Expr> operands() {
            return List.of(left, right);
        }
    }

    record Choice(Expr condition, Expr whenTrue, Expr whenFalse) implements Expr {
        @Override
        public List<Expr> operands() {
            return List.of(condition, whenTrue, whenFalse);
        }
    }

    enum Aggregate {
        SEEN,
        COMPLETE,
        /** Whether the event is on the last line that the boot printed. */
        ENDS_WITH,
        COUNT,
        /** {@code event.field}: the one value that all occurrences agree on. */
        ONLY,
        DISTINCT,
        MIN,
        MAX,
        SUM,
        FIRST,
        LAST
    }

    enum Function {
        NOT,
        NEGATE,
        KNOWN,
        ABS,
        FLOOR,
        HEX,
        BASENAME
    }

    enum Operator {
        ADD("+"),
        SUBTRACT("-"),
        MULTIPLY("*"),
        DIVIDE("/"),
        REMAINDER("%"),
        EQUAL("=="),
        UNEQUAL("!="),
        /** As {@link #EQUAL}, for anything but numbers. */
        SAME("=="),
        DIFFERENT("!="),
        LESS("<"),
        AT_MOST("<="),
        GREATER(">"),
        AT_LEAST(">="),
        IN("in"),
        CONTAINS("contains"),
        STARTS("starts"),
        ENDS("ends"),
        MATCHES("matches"),
        AND("and"),
        OR("or");

        private final String symbol;

        Operator(String symbol) {
            this.symbol = symbol;
        }

        public String symbol() {
            return symbol;
        }

        public static Operator of(String symbol) {
            return Arrays.stream(values())
                    .filter(operator -> operator.symbol.equals(symbol))
                    .findFirst()
                    .orElseThrow();
        }
    }
}
