package dev.bootsoak.read.fast;

import dev.bootsoak.pack.Name;
import dev.bootsoak.read.match.Dialects;
import dev.bootsoak.read.match.Searchable;
import dev.bootsoak.read.match.TableSign;
import java.nio.charset.StandardCharsets;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;

/**
 * Tells in one pass over a folded line which packs can make anything of it, so that only those read it, and most lines are
 * not even parsed. It reads no value, and it may pass too much but never too little.
 *
 * @param system the one that holds the console
 * @param openTables those whose signs are no news
 */
record Prefilter(Dialects dialects, ShortcutIndex index, String system, Set<Name> openTables) {
    /** Each call of {@link Searchable#mayBeIn} reads the whole line, so a bound on them keeps the time linear. */
    private static final int MOST_LOOKS = 64;

    Contents search(byte[] folded) {
        Contents found = new Contents();
        Automaton automaton = index.automaton();
        int firstMessage = Brackets.afterLeading(folded, 0, folded.length);
        String text = new String(folded, StandardCharsets.ISO_8859_1);
        Set<Keyword> looked = Collections.newSetFromMap(new IdentityHashMap<>(8));
        int entry = 0;
        for (int at = 0; at < folded.length; at++) {
            entry = automaton.next(entry, folded[at]);
            if (entry < Automaton.FOUND) {
                continue;
            }
            if (Automaton.column(folded[at]) == Automaton.UNCLEAN) {
                return Contents.UNCLEAN;
            }
            found.bracket |=
                    folded[at] == '[' && at >= firstMessage && Brackets.mayOpenMessage(folded, at + 1, folded.length);
            for (Keyword keyword : automaton.endingAt(entry)) {
                if (isNews(keyword, found)
                        && (looked.size() > MOST_LOOKS
                                || (looked.add(keyword) && anyMayBeIn(keyword.patterns(), text)))) {
                    switch (keyword.kind()) {
                        case EVENT, NEAR_MISS -> found.packs.add(keyword.pack());
                        case DIGITS -> found.packsWithDigits.add(keyword.pack());
                        case CUT -> found.cut = true;
                        case TABLE -> found.table = true;
                    }
                }
            }
        }
        return found.bracket || found.hasKeyword() ? found : Contents.NOTHING;
    }

    private boolean isNews(Keyword keyword, Contents found) {
        return switch (keyword.kind()) {
            case EVENT -> !found.packs.contains(keyword.pack());
            case NEAR_MISS ->
                !found.packs.contains(keyword.pack())
                        && !dialects.under(system)
                                .get(dialects.packs().indexOf(keyword.pack()))
                                .expected()
                                .isEmpty();
            case DIGITS -> !found.packsWithDigits.contains(keyword.pack());
            case CUT -> !found.cut;
            case TABLE -> !found.table;
        };
    }

    private boolean anyMayBeIn(List<Searchable> patterns, String text) {
        for (int i = 0; i < patterns.size(); i++) {
            boolean isSpent = patterns.get(i) instanceof TableSign sign && openTables.contains(sign.table());
            if (!isSpent && patterns.get(i).mayBeIn(text)) {
                return true;
            }
        }
        return false;
    }
}
