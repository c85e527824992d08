package dev.bootsoak.growth;

import java.util.List;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The settings of a growth check, as numbers. See {@link dev.bootsoak.pack.Growth}. */
public record Criteria(
        BigFraction tolerance,
        BigFraction slope,
        BigFraction span,
        BigFraction resolution,
        @Nullable BigFraction ceiling) {

    /** The ceiling is only shown. */
    boolean decidesAs(Criteria other) {
        return List.of(tolerance, slope, span, resolution)
                .equals(List.of(other.tolerance, other.slope, other.span, other.resolution));
    }

    /** Whether the slowest leak that matters would outgrow the tolerance between two levels, and by a whole unit. */
    boolean isEnoughWork(BigFraction base, BigFraction top) {
        BigFraction leaked = top.subtract(base).multiply(resolution);
        return top.compareTo(base.multiply(span)) >= 0
                && leaked.compareTo(tolerance) > 0
                && leaked.compareTo(BigFraction.ONE) >= 0;
    }

    /** The lowest top that is enough work, among the base times the powers of ten times the span. */
    BigFraction enoughWorkAbove(BigFraction base) {
        BigFraction top = base.signum() > 0 ? base.multiply(span) : BigFraction.ONE;
        while (!isEnoughWork(base, top)) {
            top = top.multiply(10);
        }
        return top;
    }
}
