package dev.bootsoak.events;

import dev.bootsoak.capture.Line;
import java.util.ArrayList;
import java.util.List;

/**
 * What one writer printed on a line.
 *
 * @param start the offset of its first character in the line
 * @param end the offset at which the next message or the line end follows
 * @param body the index of the first atom after its leading tags
 * @param bits those of all the atoms on its line; see {@link Atom#bit}
 * @param timed whether a kernel timestamp stands before it
 * @param lastHeard the last atom at which an event may start; what follows is echoed or quoted
 */
record Message(
        Line line,
        List<Atom> atoms,
        int start,
        int end,
        int body,
        int lastHeard,
        Ending ending,
        boolean timed,
        long bits) {
    enum Ending {
        WHOLE,
        /** A write that is whole, though another message follows on its line. */
        OPEN,
        /** Another message began in the middle of it. */
        CUT,
        /** The file ends here, with no line end. */
        FILE_END
    }

    static Message of(Line line, List<Atom> atoms, int end, boolean timed, long bits) {
        int body = 0;
        while (body < atoms.size() && isLeadingTag(atoms, body)) {
            body++;
        }
        return new Message(
                line,
                atoms,
                atoms.isEmpty() ? end : atoms.get(0).start(),
                end,
                body,
                Integer.MAX_VALUE,
                Ending.WHOLE,
                timed,
                bits);
    }

    /** The messages of one line, as if nothing had split it. */
    static Message unsplit(List<Message> parts) {
        Message first = parts.get(0);
        Message last = parts.get(parts.size() - 1);
        List<Atom> atoms = parts.stream().flatMap(part -> part.atoms.stream()).toList();
        return new Message(
                first.line,
                atoms,
                first.start,
                last.end,
                first.body,
                first.lastHeard,
                last.ending,
                first.timed,
                first.bits);
    }

    private static boolean isLeadingTag(List<Atom> atoms, int index) {
        return atoms.get(index).kind() == Atom.Kind.TAG
                && (index == 0 || atoms.get(index - 1).touches(atoms.get(index)));
    }

    Message on(Line sameText) {
        return new Message(sameText, atoms, start, end, body, lastHeard, ending, timed, bits);
    }

    /** The only message of its line, on a line of the same {@link Shape}. */
    Message withDigitsOf(Line other) {
        List<Atom> respelled = new ArrayList<>(size());
        long newBits = bits;
        for (Atom atom : atoms) {
            String text = other.text().substring(atom.start(), atom.end());
            respelled.add(new Atom(atom.kind(), text, atom.start(), atom.end()));
            newBits |= Atom.bit(text);
        }
        return new Message(other, respelled, start, end, body, lastHeard, ending, timed, newBits);
    }

    Message heardUpTo(int atom) {
        return new Message(line, atoms, start, end, body, atom, ending, timed, bits);
    }

    Message with(Ending newEnding) {
        return new Message(line, atoms, start, end, body, lastHeard, newEnding, timed, bits);
    }

    boolean endsInSpace() {
        return atoms.isEmpty() || atom(size() - 1).end() < end;
    }

    boolean isInterrupted() {
        return ending == Ending.OPEN || ending == Ending.CUT;
    }

    /** Whether its own end may be missing. */
    boolean mayBeTruncated() {
        return ending == Ending.CUT || ending == Ending.FILE_END;
    }

    boolean isEchoOrQuote() {
        return lastHeard != Integer.MAX_VALUE;
    }

    int size() {
        return atoms.size();
    }

    Atom atom(int index) {
        return atoms.get(index);
    }

    /** Whether an atom follows the one before it with no space between. */
    boolean isGlued(int index) {
        return index > 0 && index < size() && atom(index - 1).touches(atom(index));
    }

    /** The index after the run of glued atoms that begins here. */
    int endOfWord(int from) {
        int to = Math.min(from + 1, size());
        while (isGlued(to)) {
            to++;
        }
        return to;
    }

    String text(int from, int to) {
        return from >= to
                ? ""
                : line.text().substring(atom(from).start(), atom(to - 1).end());
    }

    /** The message without its prefix, for a report to show. */
    Spot spot() {
        return new Spot(line.number(), line.index(), start, Spot.excerpt(text(0, size()), 0));
    }

    int offsetOf(int atom) {
        return atom < size() ? atom(atom).start() : end;
    }
}
