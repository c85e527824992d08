package dev.bootsoak.read.fast;

import dev.bootsoak.read.match.Searchable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * A piece of text that every match of some patterns holds, and what such a match would mean.
 *
 * @param spelled for {@link Kind#SPELLED}, the folded atom with a digit that the patterns spell out; otherwise empty
 */
record Keyword(String text, Kind kind, String pack, String spelled, List<Searchable> patterns) {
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
        Map<String, List<Searchable>> byText = new TreeMap<>();
        patterns.forEach(pattern -> pattern.literals()
                .forEach(text ->
                        byText.computeIfAbsent(text, any -> new ArrayList<>()).add(pattern)));
        return byText.entrySet().stream()
                .map(each -> new Keyword(each.getKey(), kind, pack, spelled, each.getValue()))
                .toList();
    }
}
