package dev.bootsoak.read.samples;

import dev.bootsoak.pack.Name;
import org.jspecify.annotations.Nullable;

/**
 * What a row says of its counter, apart from the value. See {@code Table.Column}; a number that it lacks is NaN.
 *
 * @param isTotal whether the values are those of the row's {@code total} column
 */
public record CounterRow(
        Name table,
        String name,
        @Nullable String key,
        @Nullable String module,
        boolean isTotal,
        double size,
        double batch,
        double left) {
    public static CounterRow named(Name table, String name) {
        return named(table, name, null);
    }

    static CounterRow named(Name table, String name, @Nullable String key) {
        return new CounterRow(table, name, key, null, false, Double.NaN, Double.NaN, Double.NaN);
    }

    CounterRow asTotal() {
        return new CounterRow(table, name, key, module, true, Double.NaN, Double.NaN, Double.NaN);
    }

    CounterRow withLeft(double other) {
        return new CounterRow(table, name, key, module, isTotal, size, batch, other);
    }
}
