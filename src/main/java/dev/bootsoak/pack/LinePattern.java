package dev.bootsoak.pack;

import java.util.List;

/**
 * The shape of a message, as a pack spells it.
 *
 * @param anchored whether the pattern begins with {@code ^}
 */
public record LinePattern(String source, boolean anchored, List<Part> parts) {
    /** Whether it has a place for a value of this name. */
    public boolean reads(String name) {
        return parts.stream()
                .anyMatch(part -> part instanceof Hole hole && hole.name().equals(name));
    }

    public sealed interface Part {}

    public record Literal(String text) implements Part {}

    /**
     * A place for a value.
     *
     * @param words what a {@link Kind#LISTED} hole accepts
     */
    public record Hole(String name, Kind kind, List<String> words) implements Part {
        public static final String UNNAMED = "_";

        public boolean isNamed() {
            return !name.equals(UNNAMED);
        }
    }

    public enum Kind {
        NUMBER,
        /** Hex digits with or without {@code 0x}. */
        HEX,
        WORD,
        TEXT,
        TAG,
        TIME,
        LISTED;

        public Type type() {
            return this == NUMBER || this == HEX ? Type.NUMBER : Type.TEXT;
        }
    }
}
