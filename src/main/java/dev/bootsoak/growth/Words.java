package dev.bootsoak.growth;

import dev.bootsoak.pack.Growth;
import dev.bootsoak.pack.Value;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import org.hipparchus.fraction.BigFraction;

/** Amounts and rates in the units of one growth check. */
record Words(Growth growth) {
    private static final MathContext THREE_DIGITS = new MathContext(3);

    static BigDecimal exact(BigFraction value) {
        return new Value.Num(value).decimal();
    }

    /** Three digits, or all of a larger whole part. */
    static String number(double value) {
        BigDecimal decimal = BigDecimal.valueOf(value);
        BigDecimal rounded =
                Math.abs(value) >= 100 ? decimal.setScale(0, RoundingMode.HALF_UP) : decimal.round(THREE_DIGITS);
        return rounded.stripTrailingZeros().toPlainString();
    }

    static String number(BigFraction value) {
        return new Value.Num(value).isWhole() ? exact(value).toPlainString() : number(value.doubleValue());
    }

    static String boots(int count) {
        return count + (count == 1 ? " boot" : " boots");
    }

    String amount(BigFraction value) {
        return withUnit(number(value), growth.unit());
    }

    String work(BigFraction value) {
        return withUnit(number(value), growth.workUnit());
    }

    /** "1 frame every 220 rounds", or "1 frame every 0.4 rounds (2.5 frames per round)". */
    String rate(BigFraction perWork) {
        String every = amount(BigFraction.ONE) + " every " + work(perWork.reciprocal());
        return perWork.compareTo(BigFraction.ONE) < 0 ? every : every + " (" + slope(perWork) + ")";
    }

    String slope(BigFraction perWork) {
        return amount(perWork) + " per " + growth.workUnit().one();
    }

    private static String withUnit(String number, Growth.Unit unit) {
        return number + " " + (number.equals("1") ? unit.one() : unit.many());
    }
}
