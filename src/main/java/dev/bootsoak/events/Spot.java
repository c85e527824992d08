package dev.bootsoak.events;

import dev.bootsoak.capture.Line;
import org.jspecify.annotations.Nullable;

/**
 * A place in a log, with the text that a report shows for it. Spots sort in reading order.
 *
 * @param line as {@code grep -n} counts
 * @param index the line's position, counting also lines that share a number
 */
public record Spot(long line, long index, int column, String text) implements Comparable<Spot> {
    /** Longer lines are shown by their start and the part that matters. */
    static final int LONGEST_TEXT = 200;

    private static final int HEAD = 60;
    private static final String ELISION = " ... ";

    static Spot at(Line line, int column) {
        return new Spot(
                line.number(),
                line.index(),
                column,
                excerpt(line.text(), column).strip());
    }

    /** The text, or if it is long, its start and the part at the column. */
    public static String excerpt(String text, int column) {
        if (text.length() <= LONGEST_TEXT) {
            return text;
        }
        if (column < 2 * HEAD) {
            return whole(text, 0, LONGEST_TEXT) + ELISION;
        }
        int end = Math.min(text.length(), column + 2 * HEAD);
        return whole(text, 0, HEAD) + ELISION + whole(text, column, end) + (end < text.length() ? ELISION : "");
    }

    private static String whole(String text, int from, int to) {
        return text.substring(from, to > from && Character.isHighSurrogate(text.charAt(to - 1)) ? to - 1 : to);
    }

    @Override
    public int compareTo(Spot other) {
        return index != other.index ? Long.compare(index, other.index) : Integer.compare(column, other.column);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Spot that
                && index == that.index
                && column == that.column
                && line == that.line
                && text.equals(that.text);
    }

    @Override
    public int hashCode() {
        return 31 * Long.hashCode(index) + column;
    }
}
