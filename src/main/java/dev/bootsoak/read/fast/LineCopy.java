package dev.bootsoak.read.fast;

import dev.bootsoak.capture.Line;
import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.read.syntax.Position;
import java.nio.charset.StandardCharsets;
import org.jspecify.annotations.Nullable;

/** Remembers one skipped line. Most are overwritten by the next, so a plain one costs no allocation. */
final class LineCopy {
    /** One byte more than is shown, to tell that the line was longer. */
    private static final int KEPT = Position.LONGEST_TEXT + 1;

    private final byte[] bytes = new byte[KEPT];

    private int length;
    private long number;
    private long index;
    private @Nullable Position cleaned;

    /** Whether the part of a plain ASCII line that would be shown is blank. */
    static boolean isBlank(byte[] line, int start, int end) {
        for (int at = start; at < Math.min(end, start + KEPT); at++) {
            if (line[at] > ' ') {
                return false;
            }
        }
        return true;
    }

    /** Takes a plain ASCII line. */
    void copyUnlessBlank(LineScanner line) {
        if (!isBlank(line.bytes(), line.start(), line.end())) {
            int shown = Math.min(line.end() - line.start(), KEPT);
            System.arraycopy(line.bytes(), line.start(), bytes, 0, shown);
            length = shown;
            number = line.number();
            index = line.index();
        }
    }

    void copyUnlessBlank(Line line) {
        if (!line.text().isBlank()) {
            cleaned = Position.at(line, 0);
            length = 0;
        }
    }

    /** Gives the line and forgets it. Null if there is none. */
    @Nullable
    Position take() {
        Position line = length == 0
                ? cleaned
                : new Position(
                        number,
                        index,
                        0,
                        Position.excerpt(new String(bytes, 0, length, StandardCharsets.US_ASCII), 0)
                                .strip());
        length = 0;
        cleaned = null;
        return line;
    }
}
