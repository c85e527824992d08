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

    boolean isNumber() {
        return kind == Kind.HEX || kind == Kind.DECIMAL;
    }

    boolean touches(Atom next) {
        return end == next.start;
    }
}
