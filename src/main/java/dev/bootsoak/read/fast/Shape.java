package dev.bootsoak.read.fast;

import dev.bootsoak.capture.Line;
import dev.bootsoak.read.match.EventMatch;
import dev.bootsoak.read.match.Folding;
import dev.bootsoak.read.repair.LineReading;
import dev.bootsoak.read.repair.Reading;
import dev.bootsoak.read.syntax.Atom;
import dev.bootsoak.read.syntax.ParsedLine;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A parsed line with its digits blanked out. The grammar reads any line of the same shape into the same kinds of atom,
 * so such a line can be read or counted without a parse.
 *
 * @param blanks for each byte of the line, the kind of digit that may stand there, or 0
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares two shapes.
record Shape(byte[] line, byte[] blanks, LineReading reading, Numbers numbers) {
    private static final byte DECIMAL = 1;
    private static final byte HEX = 2;
    private static final byte[] DIGIT_KINDS = digitKinds();

    /**
     * Null unless the line is ASCII, so that its offsets are those of its bytes, and its values are all plain numbers.
     *
     * @param spelled the folded words whose digits a pattern tells apart
     */
    static @Nullable Shape of(LineReading reading, Contents contents, Set<String> spelled) {
        List<EventMatch> events = new ArrayList<>();
        boolean anyDigitMayCount = contents.dependsOnDigits();
        for (Reading message : reading.messages()) {
            events.addAll(message.events());
            // At a cut, the first digits of what a pattern spells are enough for a match.
            anyDigitMayCount |= message.message().mayBeTruncated()
                    || (message.events().isEmpty() && contents.mayNearlyMiss(message.message()));
        }
        ParsedLine parsed = reading.parsed();
        String text = parsed.line().text();
        byte[] bytes = text.getBytes(StandardCharsets.UTF_8);
        if (text.isBlank() || bytes.length != text.length() || !Numbers.canRead(events)) {
            return null;
        }
        byte[] blanks = new byte[bytes.length];
        blankPrefixes(bytes, blanks, parsed, contents, anyDigitMayCount);
        if (!anyDigitMayCount) {
            blankAtoms(bytes, blanks, parsed.atoms(), spelled, contents);
        }
        return new Shape(bytes, blanks, reading, new Numbers(events));
    }

    /** Whether the bytes from the start on have this shape. They must be at least as long. */
    boolean fits(byte[] bytes, int start) {
        for (int at = 0; ; ) {
            int same = Arrays.mismatch(bytes, start + at, start + line.length, line, at, line.length);
            if (same < 0) {
                return true;
            }
            int differing = at + same;
            at = differing;
            while (at < line.length && isDigitOf(blanks[at], bytes[start + at])) {
                at++;
            }
            if (at == differing) {
                return false;
            }
        }
    }

    static boolean isDigitOf(byte blank, byte value) {
        return (DIGIT_KINDS[value & 0xff] & blank) != 0;
    }

    /**
     * How another line reads, or null if it has another shape. A line with a shape signs no table and awaits no rest. The
     * result lacks the reading for each pack, so it must not be used while a pack waits for a line.
     */
    @Nullable
    LineReading read(Line other) {
        byte[] bytes = other.text().getBytes(StandardCharsets.UTF_8);
        if (bytes.length != line.length || !fits(bytes, 0)) {
            return null;
        }
        Numbers values = new Numbers(numbers);
        if (!values.read(bytes, 0)) {
            return null;
        }
        List<EventMatch> events = values.events();
        List<Reading> messages = new ArrayList<>(reading.messages().size());
        int from = 0;
        for (Reading each : reading.messages()) {
            int to = from + each.events().size();
            messages.add(new Reading(each.pack(), each.message().on(other), events.subList(from, to), List.of()));
            from = to;
        }
        ParsedLine parsed = reading.parsed().on(other);
        return new LineReading(
                parsed,
                List.of(),
                messages,
                reading.system(),
                parsed.printkTime(),
                List.of(),
                reading.isBrokenInto(),
                true);
    }

    private static byte[] digitKinds() {
        byte[] kinds = new byte[256];
        Arrays.fill(kinds, '0', '9' + 1, (byte) (DECIMAL | HEX));
        Arrays.fill(kinds, 'a', 'f' + 1, HEX);
        Arrays.fill(kinds, 'A', 'F' + 1, HEX);
        return kinds;
    }

    /** Patterns see a line from its label on, so they may spell out the digits of "systemd[1]:" or of a time behind it. */
    private static void blankPrefixes(
            byte[] bytes, byte[] blanks, ParsedLine parsed, Contents contents, boolean anyDigitMayCount) {
        ParsedLine.Span label = parsed.label();
        blankDigits(bytes, blanks, 0, label == null ? parsed.bodyStart() : label.start());
        if (label != null && !anyDigitMayCount) {
            String behind = Folding.fold(parsed.line().text().substring(label.end(), parsed.bodyStart()));
            if (!contents.maySpell(behind::contains)) {
                blankDigits(bytes, blanks, label.end(), parsed.bodyStart());
            }
        }
    }

    private static void blankAtoms(
            byte[] bytes, byte[] blanks, List<Atom> atoms, Set<String> spelled, Contents contents) {
        for (int i = 0; i < atoms.size(); i++) {
            Atom atom = atoms.get(i);
            Atom next = i + 1 < atoms.size() ? atoms.get(i + 1) : null;
            // Next to a word, another digit could make another atom: 1x5 against 0x5.
            if (next != null && atom.touches(next) && next.kind() != Atom.Kind.SYMBOL) {
                continue;
            }
            boolean mayBeSpelled = atom.isNumber()
                    ? contents.maySpell(Folding.fold(atom.text())::equals)
                    : atom.kind() == Atom.Kind.WORD && spelled.contains(Folding.fold(atom.text()));
            if (mayBeSpelled) {
                continue;
            }
            if (atom.kind() == Atom.Kind.HEX) {
                Arrays.fill(blanks, atom.start() + 2, atom.end(), HEX);
            } else if (atom.isNumber() || atom.kind() == Atom.Kind.WORD) {
                blankDigits(bytes, blanks, atom.start(), atom.end());
            }
        }
    }

    private static void blankDigits(byte[] bytes, byte[] blanks, int from, int to) {
        for (int at = from; at < to; at++) {
            blanks[at] = Character.isDigit(bytes[at]) ? DECIMAL : 0;
        }
    }
}
