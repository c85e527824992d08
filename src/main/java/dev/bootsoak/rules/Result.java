package dev.bootsoak.rules;

import dev.bootsoak.events.Spot;
import dev.bootsoak.pack.Value;
import java.util.List;
import java.util.stream.Stream;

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
        return value.equals(Value.Bool.TRUE);
    }

    boolean isFalse() {
        return value.equals(Value.Bool.FALSE);
    }

    boolean isUnknown() {
        return value instanceof Value.Unknown;
    }

    Result with(Value other) {
        return new Result(other, clues);
    }

    Result alsoFrom(Result other) {
        return other.clues.isEmpty()
                ? this
                : new Result(
                        value,
                        Stream.concat(clues.stream(), other.clues.stream())
                                .distinct()
                                .toList());
    }
}
