package dev.bootsoak.read.fast;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/** What all the lines with one folded text may hold. Two that may hold something are never the same object. */
final class Contents {
    static final Contents NOTHING = new Contents();

    /** The line must be cleaned before anything can be told. */
    static final Contents UNCLEAN = new Contents();

    final List<String> packs = new ArrayList<>(0);
    final List<String> packsWithDigits = new ArrayList<>(0);
    private final List<Keyword> spelled = new ArrayList<>(0);
    boolean bracket;
    boolean cut;
    boolean table;

    /** Whether what the keyword would show is known already. */
    boolean has(Keyword keyword) {
        return switch (keyword.kind()) {
            case EVENT, NEAR_MISS -> packs.contains(keyword.pack());
            case DIGITS -> packsWithDigits.contains(keyword.pack());
            case SPELLED -> maySpell(keyword.number());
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

    /** Whether a pattern that may be in the line spells out a number that folds to this one. */
    boolean maySpell(String number) {
        for (Keyword keyword : spelled) {
            if (keyword.number().equals(number) && packs.contains(keyword.pack())) {
                return true;
            }
        }
        return false;
    }

    boolean hasKeyword() {
        return cut || table || !packs.isEmpty();
    }
}
