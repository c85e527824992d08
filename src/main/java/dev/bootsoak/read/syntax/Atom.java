package dev.bootsoak.read.syntax;

import dev.bootsoak.capture.Line;
import dev.bootsoak.startup.LazyList;
import java.util.List;

/** The smallest piece of a line that a pattern can match. Offsets are into the line's text. */
public record Atom(Kind kind, String text, int start, int end) {
    public enum Kind {
        TAG,
        /** A kernel's timestamp in the middle of a line. */
        TIME,
        /** The name in {@code name=value}. */
        KEY,
        WORD,
        HEX,
        DECIMAL,
        SYMBOL
    }

    /** The Bloom filter that rules no pattern out. */
    static final long ANY_BITS = -1;

    /** The atoms of the same kinds in the same places of another line. Most are never looked at, so each is made on demand. */
    static List<Atom> on(Line line, List<Atom> atoms) {
        return new LazyList<>(atoms.size(), index -> {
            Atom atom = atoms.get(index);
            return new Atom(atom.kind, line.text().substring(atom.start, atom.end), atom.start, atom.end);
        });
    }

    /** A text's bit in a 64-bit Bloom filter. A pattern cannot match a line that lacks the bit of one of its words. */
    public static long bit(String text) {
        return 1L << ((text.hashCode() * 0x9E3779B9) >>> 26);
    }

    public boolean isNumber() {
        return kind == Kind.HEX || kind == Kind.DECIMAL;
    }

    public boolean touches(Atom next) {
        return end == next.start;
    }
}
