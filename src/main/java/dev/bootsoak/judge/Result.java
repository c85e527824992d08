package dev.bootsoak.judge;

import dev.bootsoak.pack.Value;
import dev.bootsoak.read.syntax.Position;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The value of an expression, and the lines that decided it. */
record Result(Value value, List<Provenance> provenance) {
    static final Result TRUE = of(Value.Bool.TRUE);

    static Result of(Value value) {
        return new Result(value, List.of());
    }

    static Result of(Value value, Provenance... provenance) {
        return new Result(value, List.of(provenance));
    }

    static Result truth(boolean truth, Provenance... provenance) {
        return of(Value.Bool.of(truth), provenance);
    }

    static Result read(Value value, Position position) {
        return of(
                value,
                value instanceof Value.Unknown unknown
                        ? new Provenance.Unreadable(position, unknown.why())
                        : new Provenance.Read(position));
    }

    boolean isTrue() {
        return value == Value.Bool.TRUE;
    }

    boolean isFalse() {
        return value == Value.Bool.FALSE;
    }

    boolean isUnknown() {
        return value instanceof Value.Unknown;
    }

    /** The last line that the value was read from, or 0. */
    long lastLine() {
        long last = 0;
        for (Provenance source : provenance) {
            last = source instanceof Provenance.Read read
                    ? Math.max(last, read.position().line())
                    : last;
        }
        return last;
    }

    Result with(Value other) {
        return new Result(other, provenance);
    }

    Result alsoFrom(Result other) {
        if (other.provenance.isEmpty()) {
            return this;
        }
        if (provenance.size() == 1 && provenance.equals(other.provenance)) {
            return this;
        }
        if (provenance.isEmpty() && other.provenance.size() == 1) {
            return other.with(value);
        }
        Set<Provenance> all = new LinkedHashSet<>(provenance);
        all.addAll(other.provenance);
        return new Result(value, List.copyOf(all));
    }
}
