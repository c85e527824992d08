package dev.bootsoak.read.match;

import java.util.stream.IntStream;

/**
 * Text to find inside a line despite a few edits, by Myers' bit-parallel search. Libraries give only the distance
 * between two whole strings.
 *
 * @param places for each ASCII character, a bit for each place that it has in the text
 */
@SuppressWarnings("ArrayRecordComponent") // A record, so that a snapshot can hold it. Nothing compares two.
record FuzzyText(String text, long[] places) {
    private static final int ASCII = 128;

    /** Keeps the first 64 characters, because each takes one bit of a long. */
    static FuzzyText of(String whole) {
        String text = whole.substring(0, Math.min(whole.length(), Long.SIZE));
        return new FuzzyText(
                text,
                IntStream.range(0, ASCII)
                        .mapToLong(each -> placesOf(each, text))
                        .toArray());
    }

    private static long placesOf(int character, String text) {
        long places = 0;
        for (int at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) {
            places |= 1L << at;
        }
        return places;
    }

    /** The fewest edits that make this phrase a part of that stretch of the line. */
    int distanceWithin(String line, int from, int to) {
        // A column of the table is kept as the cells that are one more, and one less, than the cell above.
        long rises = -1;
        long falls = 0;
        int lastRow = text.length() - 1;
        int edits = text.length();
        int fewest = edits;
        for (int at = from; at < to && fewest > 0; at++) {
            char next = line.charAt(at);
            long equal = next < ASCII ? places[next] : placesOf(next, text);
            long sameAsDiagonal = (((equal & rises) + rises) ^ rises) | equal | falls;
            long risesFromLeft = falls | ~(sameAsDiagonal | rises);
            long fallsFromLeft = rises & sameAsDiagonal;
            edits += (int) (((risesFromLeft >>> lastRow) & 1) - ((fallsFromLeft >>> lastRow) & 1));
            fewest = Math.min(fewest, edits);
            rises = (fallsFromLeft << 1) | ~(sameAsDiagonal | (risesFromLeft << 1));
            falls = (risesFromLeft << 1) & sameAsDiagonal;
        }
        return fewest;
    }
}
