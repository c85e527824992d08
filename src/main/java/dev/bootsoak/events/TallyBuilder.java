package dev.bootsoak.events;

import dev.bootsoak.capture.Limit;
import dev.bootsoak.pack.Value;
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
    /** A report shows no more than this many call traces, and each takes kilobytes. */
    private static final int MOST_BODIES = 100;

    private static final Comparator<Row> BY_FIRST = (a, b) -> a.first().compareTo(b.first());

    private final long mostRows;
    private final Map<Fields, Run> runs = new LinkedHashMap<>();

    private @Nullable Run overflow;
    private final Map<String, Tally.Range> ranges = new HashMap<>();
    private final Set<String> overflowFields = new HashSet<>();
    private final Set<String> withoutRange = new HashSet<>();

    private static final class Run {
        private final ReportBody body;
        private long count;
        private Spot first;
        private Spot last;

        Run(Spot spot, ReportBody body) {
            this.body = body;
            first = spot;
            last = spot;
        }

        void add(Spot spot, long times) {
            count += times;
            first = spot.compareTo(first) < 0 ? spot : first;
            last = spot.compareTo(last) > 0 ? spot : last;
        }

        Row row(Map<String, Value> fields) {
            return new Row(fields, count, first, last, body);
        }
    }

    TallyBuilder(long mostRows) {
        this.mostRows = mostRows;
    }

    void add(Occurrence occurrence, long times) {
        Run run = runs.get(occurrence.fields());
        if (run == null && runs.size() < mostRows) {
            run = new Run(occurrence.spot(), runs.size() < MOST_BODIES ? occurrence.body() : ReportBody.NONE);
            runs.put(occurrence.fields(), run);
        } else if (run == null) {
            overflow = overflow == null ? new Run(occurrence.spot(), ReportBody.NONE) : overflow;
            run = overflow;
            occurrence.fields().settled(true).forEach(this::widenRange);
        }
        run.add(occurrence.spot(), times);
    }

    private void widenRange(String field, Value value) {
        overflowFields.add(field);
        if (value instanceof Value.Num number) {
            ranges.merge(field, new Tally.Range(number.exact(), number.exact(), number.exact()), Tally.Range::plus);
        } else {
            withoutRange.add(field);
        }
    }

    Tally build(boolean bootPrintsFullWidth) {
        List<Row> rows = new ArrayList<>();
        runs.forEach((fields, run) -> rows.add(run.row(fields.settled(bootPrintsFullWidth))));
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
