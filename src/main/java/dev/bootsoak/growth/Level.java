package dev.bootsoak.growth;

import java.util.Collections;
import java.util.List;
import org.hipparchus.fraction.BigFraction;

/** The values measured at one amount of work. */
record Level(BigFraction work, List<BigFraction> values) {
    int size() {
        return values.size();
    }

    BigFraction min() {
        return Collections.min(values);
    }

    BigFraction max() {
        return Collections.max(values);
    }

    BigFraction mean() {
        return values.stream().reduce(BigFraction.ZERO, BigFraction::add).divide(size());
    }

    double sumOfSquares() {
        BigFraction mean = mean();
        return values.stream()
                .mapToDouble(value -> value.subtract(mean).pow(2).doubleValue())
                .sum();
    }
}
