package dev.bootsoak.read.boot;

import dev.bootsoak.pack.Value;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** What is kept of the values of the occurrences for which a tally has no more rows. */
final class Overflow {
    private final Map<String, Tally.Range> ranges = new HashMap<>();
    private final Set<String> fields = new HashSet<>();
    private final Set<String> withoutRange = new HashSet<>();

    void add(String field, Value value, long times) {
        fields.add(field);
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

    /** Maps the name of every field that was added to this one value. */
    Map<String, Value> fieldsAs(Value value) {
        Map<String, Value> values = new HashMap<>();
        fields.forEach(field -> values.put(field, value));
        return values;
    }

    /** Of the fields that were always numbers. */
    Map<String, Tally.Range> ranges() {
        ranges.keySet().removeAll(withoutRange);
        return Map.copyOf(ranges);
    }
}
