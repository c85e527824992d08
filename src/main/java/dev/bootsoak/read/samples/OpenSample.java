package dev.bootsoak.read.samples;

import dev.bootsoak.capture.Line;
import dev.bootsoak.pack.Name;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;

/** A sample, as far as it has been read. A number that it lacks is NaN. */
final class OpenSample {
    final int number;
    final long line;
    final long index;
    final boolean marked;

    /** For each table that the sample has, its first row. */
    final Map<Name, Track> firstRows = new HashMap<>();

    final Set<Name> headers = new HashSet<>();
    double rounds = Double.NaN;

    /** From a line that is a date. */
    double date = Double.NaN;

    /** From the prefix of its first row. */
    double stamp = Double.NaN;

    OpenSample(int number, Line first, boolean marked) {
        this.number = number;
        this.line = first.number();
        this.index = first.index();
        this.marked = marked;
    }

    /** What is kept of a sample once it has ended. */
    record Closed(int number, long line, long index, boolean marked, boolean whole, double rounds, double time) {}

    /** A sample with no marker needs no end, but does need a row. */
    Closed close(boolean sawEnd) {
        return new Closed(
                number,
                line,
                index,
                marked,
                marked ? sawEnd : !firstRows.isEmpty(),
                rounds,
                Double.isNaN(date) ? stamp : date);
    }
}
