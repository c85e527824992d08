package dev.bootsoak.events;

import dev.bootsoak.pack.LinePattern.Hole;
import org.jspecify.annotations.Nullable;

/** Either a literal atom or a hole. It is {@code spaced} if the pattern has a space before it. */
record Element(@Nullable Atom literal, @Nullable Hole hole, boolean spaced) {
    boolean mayTake(Atom atom) {
        return literal != null ? literal.text().equals(atom.text()) : hole != null && fits(hole, atom);
    }

    boolean is(Atom.Kind kind) {
        return literal != null && literal.kind() == kind;
    }

    private static boolean fits(Hole hole, Atom atom) {
        return switch (hole.kind()) {
            case TAG -> atom.kind() == Atom.Kind.TAG;
            case TIME -> atom.kind() == Atom.Kind.TIME;
            case LISTED -> hole.words().contains(atom.text());
            case NUMBER, HEX, WORD, TEXT -> true;
        };
    }
}
