package dev.bootsoak.leaks;

import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Table;
import dev.bootsoak.read.samples.CounterRow;
import dev.bootsoak.read.samples.SampleRun;
import dev.bootsoak.read.samples.SampleRun.Counter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.ToDoubleFunction;

/** Makes the series of one run: those that its rows print, and those that the packs derive from them. */
record RunSeries(SampleRun run, Map<Name, Table> tables, Traits.Index traits, ToDoubleFunction<Table> bytesOf) {
    List<Series> build() {
        List<Series> all = new ArrayList<>();
        for (Counter counter : run.counters()) {
            CounterRow row = counter.row();
            Table table = Objects.requireNonNull(tables.get(row.table()));
            double bytes = bytesOf.applyAsDouble(table) * (Double.isNaN(row.size()) ? 1 : row.size());
            all.add(new Series(row, table, traits.of(row.table(), row.name()), run.work(), counter.values(), bytes));
            if (row.isTotal()) {
                // The total column follows its count.
                Series count = all.get(all.size() - 2);
                count.bytes = bytes * all.get(all.size() - 1).lastValue() / count.lastValue();
            }
        }
        for (Table table : tables.values()) {
            table.derived().forEach(derived -> derive(table, derived, all).ifPresent(all::add));
        }
        Map<List<Table.Ref>, Optional<Series>> spares = new HashMap<>();
        for (Series series : all) {
            series.spare = spares.computeIfAbsent(
                            series.traits.spare(),
                            refs -> refs.stream()
                                    .flatMap(ref -> find(all, ref).stream())
                                    .findFirst())
                    .map(spare -> spare.lastValue() * spare.bytes / series.bytes)
                    .orElse(series.direction() < 0 ? series.lastValue() : series.row.left());
        }
        return all;
    }

    /** A derived counter is in the unit of its first term. It is unknown wherever one of its terms is. */
    private Optional<Series> derive(Table table, Table.Derived derived, List<Series> all) {
        double[] sum = new double[run.size()];
        double unit = Double.NaN;
        for (Table.Term term : derived.terms()) {
            Optional<Series> found = find(all, term.counter());
            if (found.isEmpty() && !term.optional()) {
                return Optional.empty();
            }
            if (found.isPresent()) {
                Series series = found.get();
                double bytes = Double.isNaN(series.bytes) ? 1 : series.bytes;
                unit = Double.isNaN(unit) ? bytes : unit;
                double factor = (term.negative() ? -bytes : bytes) / unit;
                Arrays.setAll(sum, i -> sum[i] + factor * series.values[i]);
            }
        }
        return Optional.of(new Series(
                        CounterRow.named(table.name(), derived.name()),
                        table,
                        traits.of(table.name(), derived.name()),
                        run.work(),
                        sum,
                        unit))
                .filter(series -> series.points.size() > 0);
    }

    private static Optional<Series> find(List<Series> all, Table.Ref ref) {
        return all.stream().filter(series -> series.is(ref)).findFirst();
    }
}
