package dev.bootsoak.judge;

import dev.bootsoak.pack.Value;
import dev.bootsoak.read.syntax.Position;
import java.util.List;

/** The value of an expression, and the lines that decided it. */
record Result(Value value, Source source) {
    static final Result TRUE = of(Value.Bool.TRUE);

    static Result of(Value value) {
        return new Result(value, Source.Rows.NONE);
    }

    static Result truth(boolean truth, Source source) {
        return new Result(Value.Bool.of(truth), source);
    }

    static Result read(Value value, Position position) {
        return new Result(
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

    List<Provenance> provenance() {
        return source.provenance();
    }

    /** The last line that the value was read from, or 0. */
    long lastLine() {
        long last = 0;
        for (Provenance each : provenance()) {
            last = each instanceof Provenance.Read read
                    ? Math.max(last, read.position().line())
                    : last;
        }
        return last;
    }

    Result with(Value other) {
        return new Result(other, source);
    }

    /** A value that follows from two results. */
    static Result from(Result left, Result right, Value value) {
        return new Result(value, new Source.Both(left.source, right.source));
    }
}
