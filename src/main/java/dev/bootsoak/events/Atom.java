package dev.bootsoak.events;

/** The smallest piece of a line that a pattern can match. Offsets are into the line's text. */
record Atom(Kind kind, String text, int start, int end) {
    enum Kind {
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

    /** One bit for a text. The bits of a line's atoms rule most patterns out at once. */
    static long bit(String text) {
        return 1L << ((text.hashCode() * 0x9E3779B9) >>> 26);
    }

    boolean isNumber() {
        return kind == Kind.HEX || kind == Kind.DECIMAL;
    }

    boolean touches(Atom next) {
        return end == next.start;
    }
}
