package dev.bootsoak.rules;

import dev.bootsoak.events.Spot;
import dev.bootsoak.pack.Value;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The value of an expression, and the lines that decided it. */
record Result(Value value, List<Clue> clues) {
    static final Result TRUE = of(Value.Bool.TRUE);

    static Result of(Value value, Clue... clues) {
        return new Result(value, List.of(clues));
    }

    static Result truth(boolean truth, Clue... clues) {
        return of(new Value.Bool(truth), clues);
    }

    static Result read(Value value, Spot spot) {
        return of(
                value,
                value instanceof Value.Unknown unknown
                        ? new Clue.Unreadable(spot, unknown.why())
                        : new Clue.Read(spot));
    }

    boolean isTrue() {
        return value instanceof Value.Bool bool && bool.truth();
    }

    boolean isFalse() {
        return value instanceof Value.Bool bool && !bool.truth();
    }

    boolean isUnknown() {
        return value instanceof Value.Unknown;
    }

    Result with(Value other) {
        return new Result(other, clues);
    }

    Result alsoFrom(Result other) {
        if (other.clues.isEmpty()) {
            return this;
        }
        if (clues.isEmpty() && other.clues.size() == 1) {
            return other.with(value);
        }
        Set<Clue> all = new LinkedHashSet<>(clues);
        all.addAll(other.clues);
        return new Result(value, List.copyOf(all));
    }
}
