package dev.bootsoak.read.samples;

import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.pack.Name;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The lines of a sample in the order in which they last came, and the place among them that the log has reached. */
final class KnownLines {
    /** So that memory does not grow with a log whose samples have stopped. */
    private static final int MOST_BETWEEN_ROWS = 4096;

    private static final int LONGEST_LINE = 512;

    private final Map<Track, KnownLine> rows = new HashMap<>();
    private KnownLine previous = new KnownLine();
    private int sinceRow;

    /** A new boot, or a table that opens, changes how a line is read. */
    void forget() {
        rows.clear();
        previous = new KnownLine();
    }

    /** The known line that this one repeats, or null. A row counts only for the table that would be tried first. */
    @Nullable
    KnownLine take(LineScanner raw, Name first) {
        KnownLine expected = previous.next;
        if (expected == null || (expected.row != null && !expected.row.table().equals(first)) || !expected.fits(raw)) {
            return null;
        }
        moveTo(expected);
        return expected;
    }

    void add(byte[] text, int body, KnownLine.@Nullable Row row) {
        KnownLine line =
                row != null ? rows.computeIfAbsent(row.track(), track -> new KnownLine()) : inPlaceOfExpected();
        if (text.length <= LONGEST_LINE) {
            line.remember(text, body, row);
        }
        moveTo(line);
    }

    /** Keeps the place of a line that must be matched each time. */
    void addUnknown() {
        moveTo(inPlaceOfExpected());
    }

    private KnownLine inPlaceOfExpected() {
        KnownLine expected = previous.next;
        KnownLine line = new KnownLine();
        line.next = expected == null || expected.row != null ? expected : expected.next;
        return line;
    }

    private void moveTo(KnownLine line) {
        sinceRow = line.row != null ? 0 : Math.min(sinceRow + 1, MOST_BETWEEN_ROWS);
        if (sinceRow < MOST_BETWEEN_ROWS) {
            previous.next = line;
        }
        previous = line;
    }
}
