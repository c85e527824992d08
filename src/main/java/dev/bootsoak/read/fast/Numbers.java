package dev.bootsoak.read.fast;

import dev.bootsoak.pack.Value;
import dev.bootsoak.read.match.Digits;
import dev.bootsoak.read.match.EventMatch;
import dev.bootsoak.read.match.Fields;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The values that rules read in a line of a known {@link Shape}, taken from their offsets. */
final class Numbers {
    private static final int MOST_HEX_DIGITS = 16;
    private static final int MOST_DECIMAL_DIGITS = 19;

    private final List<EventMatch> events;
    private final Digits[] places;

    /** Unsigned. */
    private final long[] values;

    Numbers(List<EventMatch> events) {
        List<Digits> all = new ArrayList<>();
        for (EventMatch match : events) {
            all.addAll(match.digits().values());
        }
        this.events = events;
        this.places = all.toArray(new Digits[0]);
        this.values = new long[places.length];
    }

    /** A copy, whose values stay when the original reads another line. */
    Numbers(Numbers original) {
        this.events = original.events;
        this.places = original.places;
        this.values = original.values.clone();
    }

    static boolean canRead(List<EventMatch> events) {
        boolean can = true;
        for (EventMatch match : events) {
            can &= match.digits().size() == match.fields().values().size();
            for (Digits place : match.digits().values()) {
                can &= place.end() - place.start() <= (place.radix() == 16 ? MOST_HEX_DIGITS : MOST_DECIMAL_DIGITS);
            }
        }
        return can;
    }

    boolean isEmpty() {
        return places.length == 0;
    }

    /** False if the line must be parsed after all. */
    boolean read(byte[] bytes, int lineStart) {
        for (int i = 0; i < places.length; i++) {
            Digits place = places[i];
            if (bytes[lineStart + place.start()] == '0' && !place.zerosMayLead()) {
                return false;
            }
            long value = 0;
            for (int at = lineStart + place.start(); at < lineStart + place.end(); at++) {
                // A hex letter of either case has bit 6, and its low bits count from 1.
                value = value * place.radix() + (bytes[at] & 0xf) + 9L * (bytes[at] >> 6);
            }
            values[i] = value;
        }
        return true;
    }

    /** The events of a line with these values. */
    List<EventMatch> events() {
        if (isEmpty()) {
            return events;
        }
        List<EventMatch> all = new ArrayList<>(events.size());
        int next = 0;
        for (EventMatch match : events) {
            Map<String, Value> fields = new LinkedHashMap<>(match.fields().values());
            for (String field : match.digits().keySet()) {
                long value = values[next++];
                fields.put(
                        field,
                        value >= 0 ? Value.Num.of(value) : Value.Num.of(new BigInteger(Long.toUnsignedString(value))));
            }
            Fields read = new Fields(fields, Map.of(), match.fields().fullWidth());
            all.add(new EventMatch(match.event(), match.column(), read, match.tail(), match.digits()));
        }
        return all;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Numbers that && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }
}
