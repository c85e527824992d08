package dev.bootsoak.read.fast;

import dev.bootsoak.read.match.FoldedText;
import dev.bootsoak.read.match.Folding;
import dev.bootsoak.read.match.Searchable;
import dev.bootsoak.read.syntax.Message;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Predicate;

/** What all the lines with one folded text may hold. Two that may hold something are never the same object. */
final class Contents {
    static final Contents NOTHING = new Contents();

    /** The line must be cleaned before anything can be told. */
    static final Contents UNCLEAN = new Contents();

    /** Many lines are remembered, so each keeps no more markers than this. A full list stands for all of them. */
    static final int MOST_MARKERS = 16;

    final List<String> packs = new ArrayList<>(0);
    final List<String> packsWithDigits = new ArrayList<>(0);
    private final List<Keyword> spelled = new ArrayList<>(0);

    /** The required events that the line may nearly be. */
    final List<Searchable> markers = new ArrayList<>(0);

    boolean bracket;
    boolean cut;
    boolean table;

    /** Whether what the keyword would show is known already. */
    boolean has(Keyword keyword) {
        return switch (keyword.kind()) {
            case EVENT, NEAR_MISS -> packs.contains(keyword.pack());
            case DIGITS -> packsWithDigits.contains(keyword.pack());
            case SPELLED -> maySpell(keyword.spelled()::equals);
            case CUT -> cut;
            case TABLE -> table;
        };
    }

    void add(Keyword keyword) {
        switch (keyword.kind()) {
            case EVENT, NEAR_MISS -> packs.add(keyword.pack());
            case DIGITS -> packsWithDigits.add(keyword.pack());
            case SPELLED -> spelled.add(keyword);
            case CUT -> cut = true;
            case TABLE -> table = true;
        }
    }

    /** Whether other digits after the line's prefixes could change how it reads. */
    boolean dependsOnDigits() {
        return packsWithDigits.contains(Keyword.ANY_PACK) || !Collections.disjoint(packs, packsWithDigits);
    }

    /** Whether a pattern that may be in the line spells out such a folded atom. */
    boolean maySpell(Predicate<String> atom) {
        for (Keyword keyword : spelled) {
            if (atom.test(keyword.spelled()) && packs.contains(keyword.pack())) {
                return true;
            }
        }
        return false;
    }

    /** Whether a message of the line could, with other digits, nearly be a required event. */
    boolean mayNearlyMiss(Message message) {
        if (markers.isEmpty()) {
            return false;
        }
        if (markers.size() == MOST_MARKERS) {
            return true;
        }
        FoldedText folded = FoldedText.of(Folding.fold(message.excerpt()));
        for (Searchable marker : markers) {
            if (marker.mayBeIn(folded)) {
                return true;
            }
        }
        return false;
    }

    boolean hasKeyword() {
        return cut || table || !packs.isEmpty();
    }
}
