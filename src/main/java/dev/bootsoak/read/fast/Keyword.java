package dev.bootsoak.read.fast;

import dev.bootsoak.read.match.Searchable;
import java.util.List;
import java.util.stream.Stream;

/**
 * One of a pattern's {@link Searchable#literals}, and what a match of the pattern would mean.
 *
 * @param spelled for {@link Kind#SPELLED}, the folded atom with a digit that the pattern spells out; otherwise empty
 * @param characters those of the pattern, at hand because they rule out most lines that hold the text
 */
record Keyword(String text, Kind kind, String pack, String spelled, Searchable pattern, long characters) {
    static final String ANY_PACK = "";

    enum Kind {
        /** The pack may find an event. */
        EVENT,
        /** The line may nearly be an event that the pack requires. */
        NEAR_MISS,
        /** A second message may start here, for every pack that reads in this one's dialect. */
        CUT,
        /** Other digits in the same places could change what the pack finds. */
        DIGITS,
        /** The same, but only in an atom that folds like one that a pattern spells out. */
        SPELLED,
        /** The rows of a table may follow. */
        TABLE;

        boolean isAboutDigits() {
            return this == DIGITS || this == SPELLED;
        }
    }

    static List<Keyword> of(Kind kind, String pack, Stream<? extends Searchable> patterns) {
        return of(kind, pack, "", patterns);
    }

    static List<Keyword> of(Kind kind, String pack, String spelled, Stream<? extends Searchable> patterns) {
        return patterns.flatMap(pattern -> pattern.literals().stream()
                        .map(text -> new Keyword(text, kind, pack, spelled, pattern, pattern.characters())))
                .toList();
    }
}
