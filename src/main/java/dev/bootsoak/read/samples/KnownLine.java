package dev.bootsoak.read.samples;

import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.pack.Name;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * A line as the last sample had it. Samples print their lines in one order, and mostly differ only in digits, so such a
 * line can be read at the same offsets with no matching.
 */
final class KnownLine {
    /** How a table read the line. */
    record Row(Name table, Track track, RowPattern pattern, RowPattern.Layout layout) {}

    /** The line that came after this one last time. */
    @Nullable
    KnownLine next;

    /** Null if no table read it. */
    @Nullable
    Row row;

    private byte @Nullable [] text;
    private boolean[] mayChange = {};

    /** The digits of the prefix may change, and those of the row's numbers, or with no row, of any number. */
    void remember(byte[] line, int body, @Nullable Row read) {
        text = line;
        row = read;
        mayChange = new boolean[line.length];
        for (int from = 0, to = 0; from < line.length; from = ++to) {
            while (to < line.length && isDigit(line[to])) {
                to++;
            }
            boolean isNumber = to > from
                    && !(to < line.length && Character.isLetter(line[to]))
                    && (read != null
                            ? read.pattern.isInNumber(from)
                            : from == 0 || !Character.isLetter(line[from - 1]));
            Arrays.fill(mayChange, from, to, to <= body || isNumber);
        }
    }

    boolean fits(LineScanner raw) {
        byte[] known = text;
        if (known == null || raw.end() - raw.start() != known.length) {
            return false;
        }
        byte[] bytes = raw.bytes();
        for (int at = 0; ; at++) {
            int same = Arrays.mismatch(known, at, known.length, bytes, raw.start() + at, raw.end());
            if (same < 0) {
                return true;
            }
            at += same;
            if (!mayChange[at] || !isDigit(bytes[raw.start() + at])) {
                return false;
            }
        }
    }

    private static boolean isDigit(byte character) {
        return character >= '0' && character <= '9';
    }
}
