package dev.bootsoak.read.boot;

import dev.bootsoak.capture.Limit;
import dev.bootsoak.pack.Value;
import dev.bootsoak.read.match.Fields;
import dev.bootsoak.read.syntax.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Folds the occurrences of one event into a {@link Tally}. */
final class TallyBuilder {
    /** A call trace takes kilobytes. The first rows keep theirs; later ones only if its path is new, and not too many. */
    private static final int MOST_TRACES = 100;

    private static final Comparator<Row> BY_FIRST = (a, b) -> a.first().compareTo(b.first());

    private final long mostRows;
    private final Map<String, Map<Fields, RowBuilder>> byCallPath = new LinkedHashMap<>();
    private int rowCount;

    private @Nullable RowBuilder overflow;
    private final Map<String, Tally.Range> ranges = new HashMap<>();
    private final Set<String> overflowFields = new HashSet<>();
    private final Set<String> withoutRange = new HashSet<>();

    private static final class RowBuilder {
        private final Splat splat;
        private long count;
        private Position first;
        private Position last;

        RowBuilder(Position position, Splat splat) {
            this.splat = splat;
            first = position;
            last = position;
        }

        void add(Position position, long times) {
            count += times;
            first = position.compareTo(first) < 0 ? position : first;
            last = position.compareTo(last) > 0 ? position : last;
        }

        Row row(Map<String, Value> fields) {
            return new Row(fields, count, first, last, splat);
        }
    }

    TallyBuilder(long mostRows) {
        this.mostRows = mostRows;
    }

    void add(Occurrence occurrence, long times) {
        Splat splat = occurrence.splat();
        RowBuilder builder = byCallPath.getOrDefault(splat.callPath(), Map.of()).get(occurrence.fields());
        if (builder == null && rowCount < mostRows) {
            Map<Fields, RowBuilder> builders =
                    byCallPath.computeIfAbsent(splat.callPath(), any -> new LinkedHashMap<>());
            boolean keepsTrace = rowCount++ < MOST_TRACES || (builders.isEmpty() && byCallPath.size() <= MOST_TRACES);
            builder = new RowBuilder(occurrence.position(), keepsTrace ? splat : splat.withoutLines());
            builders.put(occurrence.fields(), builder);
        } else if (builder == null) {
            overflow = overflow == null ? new RowBuilder(occurrence.position(), Splat.NONE) : overflow;
            builder = overflow;
            occurrence.fields().settled(true).forEach((field, value) -> widenRange(field, value, times));
        }
        builder.add(occurrence.position(), times);
    }

    private void widenRange(String field, Value value, long times) {
        overflowFields.add(field);
        if (value instanceof Value.Num number) {
            ranges.merge(
                    field,
                    new Tally.Range(
                            number.exact(),
                            number.exact(),
                            times == 1 ? number.exact() : number.exact().multiply(times)),
                    Tally.Range::plus);
        } else {
            withoutRange.add(field);
        }
    }

    Tally build(boolean bootPrintsFullWidth) {
        List<Row> rows = new ArrayList<>();
        byCallPath
                .values()
                .forEach(builders -> builders.forEach(
                        (fields, builder) -> rows.add(builder.row(fields.settled(bootPrintsFullWidth)))));
        rows.sort(BY_FIRST);
        if (overflow == null) {
            return new Tally(List.copyOf(rows), null, Map.of());
        }
        Value unknown = new Value.Unknown("the event has more than " + mostRows
                + " different values; to keep more, pass --limit " + Limit.DISTINCT_VALUES.label() + "=N");
        Map<String, Value> fields = new HashMap<>();
        overflowFields.forEach(field -> fields.put(field, unknown));
        Row rest = overflow.row(fields);
        rows.add(rest);
        ranges.keySet().removeAll(withoutRange);
        return new Tally(List.copyOf(rows), rest, Map.copyOf(ranges));
    }
}
