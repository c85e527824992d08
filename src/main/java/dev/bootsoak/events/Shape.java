package dev.bootsoak.events;

import dev.bootsoak.capture.Line;
import dev.bootsoak.capture.LineScanner;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * A parsed line with its digits blanked out. The grammar reads any line of the same shape into the same kinds of atom,
 * so if no rule reads their values, such lines can be counted and located without a parse.
 */
final class Shape {
    private final Stencil stencil;
    private final Reading reading;

    private long repeats;
    private final byte[] lastLine;
    private long lastNumber;
    private long lastIndex;

    /** Takes a reading that {@link #standsFor} its shape. */
    Shape(Reading reading) {
        Message message = reading.message();
        byte[] bytes = message.line().text().getBytes(StandardCharsets.US_ASCII);
        byte[] blanks = new byte[bytes.length];
        this.reading = reading;
        for (int prefix = 0; prefix < message.start(); prefix++) {
            blanks[prefix] = Character.isDigit(bytes[prefix]) ? Stencil.DECIMAL : 0;
        }
        for (int i = 0; i < message.size(); i++) {
            Atom atom = message.atom(i);
            // Next to a word, another digit could make another atom: 1x5 against 0x5.
            boolean free = !message.isGlued(i + 1) || message.atom(i + 1).kind() == Atom.Kind.SYMBOL;
            if (free && atom.kind() == Atom.Kind.HEX) {
                Arrays.fill(blanks, atom.start() + 2, atom.end(), Stencil.HEX);
            } else if (free && atom.kind() == Atom.Kind.DECIMAL) {
                Arrays.fill(blanks, atom.start(), atom.end(), Stencil.DECIMAL);
            }
        }
        stencil = new Stencil(bytes, blanks);
        lastLine = new byte[bytes.length];
    }

    /** Whether the only reading of a line would be the same with any other digits. */
    static boolean standsFor(LineScanner raw, Reading reading, Vocabulary vocabulary) {
        for (Occurrence each : reading.occurrences()) {
            if (!each.fields().values().isEmpty()) {
                return false;
            }
        }
        Message message = reading.message();
        int length = message.line().text().length();
        // In plain ASCII the offsets of a line are those of its bytes.
        boolean plain = length == raw.end() - raw.start();
        return plain
                && length <= Spot.LONGEST_TEXT
                && message.ending() == Message.Ending.WHOLE
                && vocabulary.ignoresDigitsOf(message);
    }

    boolean fits(LineScanner line) {
        return stencil.fits(line);
    }

    /** What the grammar would make of a line that fits. */
    Reading readingOf(Line line) {
        return reading.movedTo(reading.message().withDigitsOf(line));
    }

    /** How many buffered lines after this one, which must have this shape, have it too. */
    int countFollowing(LineScanner line) {
        return stencil.countFollowing(line);
    }

    /** If the line has this shape, counts it and those like it that follow, and leaves the cursor on the last. */
    boolean count(LineScanner line) {
        if (!fits(line)) {
            return false;
        }
        int following = countFollowing(line);
        line.skip(following);
        repeats += 1 + following;
        System.arraycopy(line.bytes(), line.start(), lastLine, 0, lastLine.length);
        lastNumber = line.number();
        lastIndex = line.index();
        return true;
    }

    /** Hands over the lines counted since the last call. */
    void flush(BootCollector boots) {
        if (repeats > 0) {
            String text = new String(lastLine, StandardCharsets.US_ASCII).strip();
            for (Occurrence each : reading.occurrences()) {
                Spot last = new Spot(lastNumber, lastIndex, each.spot().column(), text);
                boots.add(new Occurrence(each.event(), last, each.fields()), repeats);
            }
            boots.sawLine(new Spot(lastNumber, lastIndex, 0, text));
            repeats = 0;
        }
    }
}
