package dev.bootsoak.events;

import dev.bootsoak.capture.LineScanner;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;

/**
 * A parsed line with its digits blanked out. The grammar reads any line of the same shape into the same kinds of atom,
 * so if no rule reads their values, such lines can be counted and located without a parse.
 */
final class Shape {
    private static final byte FIXED = 0;
    private static final byte DECIMAL = 1;
    private static final byte HEX = 2;
    private static final byte[] DIGIT_KINDS = digitKinds();

    private final byte[] bytes;
    private final byte[] blanks;
    private final List<Occurrence> occurrences;

    private long repeats;
    private long lastNumber;
    private long lastIndex;

    /** The line must be plain ASCII, so that its offsets are those of its bytes. */
    Shape(Reading reading) {
        Message message = reading.message();
        bytes = message.line().text().getBytes(StandardCharsets.US_ASCII);
        blanks = new byte[bytes.length];
        occurrences = reading.occurrences();
        for (int prefix = 0; prefix < message.start(); prefix++) {
            blanks[prefix] = (byte) (DIGIT_KINDS[bytes[prefix]] & DECIMAL);
        }
        for (int i = 0; i < message.size(); i++) {
            Atom atom = message.atom(i);
            // Next to a word, another digit could make another atom: 1x5 against 0x5.
            boolean free = !message.isGlued(i + 1) || message.atom(i + 1).kind() == Atom.Kind.SYMBOL;
            if (free && atom.kind() == Atom.Kind.HEX) {
                Arrays.fill(blanks, atom.start() + 2, atom.end(), HEX);
            } else if (free && atom.kind() == Atom.Kind.DECIMAL) {
                Arrays.fill(blanks, atom.start(), atom.end(), DECIMAL);
            }
        }
    }

    /** Counts the line if it has this shape. */
    boolean count(LineScanner line) {
        if (line.end() - line.start() != bytes.length) {
            return false;
        }
        byte[] other = line.bytes();
        int start = line.start();
        for (int i = 0; i < bytes.length; i++) {
            byte next = other[start + i];
            if (blanks[i] == FIXED ? next != bytes[i] : (DIGIT_KINDS[next & 0xff] & blanks[i]) == 0) {
                return false;
            }
        }
        System.arraycopy(other, start, bytes, 0, bytes.length);
        repeats++;
        lastNumber = line.number();
        lastIndex = line.index();
        return true;
    }

    /** Hands over the lines counted since the last call. */
    void flush(BootCollector boots) {
        if (repeats > 0) {
            String text = new String(bytes, StandardCharsets.US_ASCII).strip();
            for (Occurrence each : occurrences) {
                Spot last = new Spot(lastNumber, lastIndex, each.spot().column(), text);
                boots.add(new Occurrence(each.event(), last, each.fields()), repeats);
            }
            boots.sawLine(new Spot(lastNumber, lastIndex, 0, text));
            repeats = 0;
        }
    }

    private static byte[] digitKinds() {
        byte[] kinds = new byte[256];
        Arrays.fill(kinds, '0', '9' + 1, (byte) (DECIMAL | HEX));
        Arrays.fill(kinds, 'a', 'f' + 1, HEX);
        Arrays.fill(kinds, 'A', 'F' + 1, HEX);
        return kinds;
    }
}
