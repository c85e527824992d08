package dev.bootsoak.pack;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** What a field, a parameter or an expression holds. Numbers are exact fractions of any size. */
public sealed interface Value {
    /** The value as a message or token shows it. */
    String show();

    record Num(BigFraction exact) implements Value {
        private static final MathContext SHOWN_DIGITS = new MathContext(6);

        public static Num of(long value) {
            return new Num(new BigFraction(value));
        }

        public static Num of(BigInteger value) {
            return new Num(new BigFraction(value));
        }

        /** Reads {@code 64}, {@code 0x40}, {@code 0.5}, {@code -1} and {@code 1/100}. */
        public static Optional<Num> parse(String text) {
            Matcher parts = Pattern.compile(
                            "(-?)(?:0[xX](\\p{XDigit}{1,64})|(\\d{1,64}(?:\\.\\d{1,64})?))(?:/0*([1-9]\\d{0,63}))?")
                    .matcher(text);
            if (!parts.matches()) {
                return Optional.empty();
            }
            BigDecimal decimal = parts.group(2) != null
                    ? new BigDecimal(new BigInteger(parts.group(2), 16))
                    : new BigDecimal(parts.group(3));
            BigInteger divisor = parts.group(4) == null ? BigInteger.ONE : new BigInteger(parts.group(4));
            BigFraction value =
                    new BigFraction(decimal.unscaledValue(), divisor.multiply(BigInteger.TEN.pow(decimal.scale())));
            return Optional.of(new Num(parts.group(1).isEmpty() ? value : value.negate()));
        }

        public boolean isWhole() {
            return exact.getDenominator().equals(BigInteger.ONE);
        }

        /** Whole numbers stay exact. A fraction keeps its whole part and six more digits. */
        public BigDecimal decimal() {
            if (isWhole()) {
                return new BigDecimal(exact.getNumerator());
            }
            BigInteger[] parts = exact.getNumerator().divideAndRemainder(exact.getDenominator());
            BigDecimal rest = new BigDecimal(parts[1]).divide(new BigDecimal(exact.getDenominator()), SHOWN_DIGITS);
            return new BigDecimal(parts[0]).add(rest);
        }

        @Override
        public String show() {
            return decimal().toPlainString();
        }

        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Num that
                    && exact.getNumerator().equals(that.exact.getNumerator())
                    && exact.getDenominator().equals(that.exact.getDenominator());
        }

        @Override
        public int hashCode() {
            return exact.hashCode();
        }
    }

    record Text(String text) implements Value {
        @Override
        public String show() {
            return text;
        }
    }

    enum Bool implements Value {
        FALSE,
        TRUE;

        public static Bool of(boolean truth) {
            return truth ? TRUE : FALSE;
        }

        @Override
        public String show() {
            return Boolean.toString(this == TRUE);
        }
    }

    /** The members are the items again, for a quick test of whether a value is among them. */
    record Items(List<Value> items, Set<Value> members) implements Value {
        public Items(List<Value> items) {
            this(items, new LinkedHashSet<>(items));
        }

        @Override
        public String show() {
            return items.stream().map(Value::show).collect(Collectors.joining(", "));
        }
    }

    /**
     * A value that the log does not give for certain.
     *
     * @param show what a message shows in its place, such as the first part of a cut text
     */
    record Unknown(String why, String show) implements Value {
        public Unknown(String why) {
            this(why, "unknown");
        }
    }
}
