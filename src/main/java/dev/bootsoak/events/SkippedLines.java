package dev.bootsoak.events;

import dev.bootsoak.capture.Line;
import dev.bootsoak.capture.LineScanner;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Keeps what a boot needs from lines that are not parsed: the counts of known shapes, and the last line printed. */
final class SkippedLines {
    private static final int MOST_SHAPES = 8;

    private final BootCollector boots;
    private final List<Shape> shapes = new ArrayList<>();
    private int oldestShape;

    /** One byte more than is shown, to tell that the line was longer. */
    private final byte[] lastBytes = new byte[Spot.LONGEST_TEXT + 1];

    private int lastLength;
    private long lastNumber;
    private long lastIndex;

    SkippedLines(BootCollector boots) {
        this.boots = boots;
    }

    /** Counts the line if its shape is known. */
    boolean count(LineScanner line) {
        for (int i = 0; i < shapes.size(); i++) {
            if (shapes.get(i).count(line)) {
                return true;
            }
        }
        return false;
    }

    void learn(Reading reading) {
        if (shapes.size() < MOST_SHAPES) {
            shapes.add(new Shape(reading));
        } else {
            shapes.set(oldestShape, new Shape(reading));
            oldestShape = (oldestShape + 1) % MOST_SHAPES;
        }
    }

    /** A shape stands for events already in the boot's tally, so none outlives its boot. */
    void forgetShapes() {
        shapes.clear();
        oldestShape = 0;
    }

    /** Drops a plain ASCII line. */
    void drop(LineScanner line) {
        int length = Math.min(line.end() - line.start(), lastBytes.length);
        int text = 0;
        while (text < length && line.bytes()[line.start() + text] <= ' ') {
            text++;
        }
        if (text < length) {
            System.arraycopy(line.bytes(), line.start(), lastBytes, 0, length);
            lastLength = length;
            lastNumber = line.number();
            lastIndex = line.index();
        }
    }

    void drop(Line line) {
        boots.sawLine(Spot.at(line, 0));
    }

    /** Brings the boot up to date. It must precede every parsed line, and the end of the log. */
    void flush() {
        for (int i = 0; i < shapes.size(); i++) {
            shapes.get(i).flush(boots);
        }
        if (lastLength > 0) {
            String text = new String(lastBytes, 0, lastLength, StandardCharsets.US_ASCII);
            boots.sawLine(
                    new Spot(lastNumber, lastIndex, 0, Spot.excerpt(text, 0).strip()));
            lastLength = 0;
        }
    }
}
