package dev.bootsoak.read.fast;

import dev.bootsoak.pack.Name;
import dev.bootsoak.read.match.Dialects;
import dev.bootsoak.read.match.FoldedText;
import dev.bootsoak.read.match.Folding;
import dev.bootsoak.read.match.Searchable;
import dev.bootsoak.read.match.TableSign;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells in one pass over a folded line which packs can make anything of it, so that only those read it, and most lines are
 * not even parsed. It reads no value, and it may pass too much but never too little. Not thread-safe.
 */
final class Prefilter {
    private final Dialects dialects;
    private final Automaton automaton;
    private final String system;
    private final Set<Name> openTables;

    /** For each state of the automaton that has been reached, its keywords that count under this system. */
    private final Keyword[] @Nullable [] keywords;

    /** The states with keywords that the present line has reached, as a list and as a set. */
    private int[] reached = new int[16];

    private final boolean[] isReached;
    private int count;

    /** The system is the one that holds the console. The sign of a table that is open already needs no parse. */
    Prefilter(Dialects dialects, Automaton automaton, String system, Set<Name> openTables) {
        this.dialects = dialects;
        this.automaton = automaton;
        this.system = system;
        this.openTables = openTables;
        this.keywords = new Keyword[automaton.ending().size()][];
        this.isReached = new boolean[keywords.length];
    }

    Contents search(byte[] folded) {
        while (count > 0) {
            isReached[reached[--count]] = false;
        }
        int firstMessage = Brackets.afterLeading(folded, 0, folded.length);
        boolean bracket = false;
        // A to F will fold to 0, so assume that the line has one.
        long characters = Folding.bit('0');
        int entry = 0;
        for (int at = 0; at < folded.length; at++) {
            entry = automaton.next(entry, folded[at]);
            characters |= Folding.bit(folded[at]);
            if (entry < Automaton.FOUND) {
                continue;
            }
            if (Automaton.column(folded[at]) == Automaton.UNCLEAN) {
                return Contents.UNCLEAN;
            }
            bracket |=
                    folded[at] == '[' && at >= firstMessage && Brackets.mayOpenMessage(folded, at + 1, folded.length);
            reach(entry & ~Automaton.FOUND);
        }
        List<Keyword> candidates = candidates(characters);
        return bracket || !candidates.isEmpty()
                ? look(FoldedText.of(Folding.foldText(folded)), bracket, candidates)
                : Contents.NOTHING;
    }

    private void reach(int state) {
        if (!isReached[state]) {
            isReached[state] = true;
            reached = count < reached.length ? reached : Arrays.copyOf(reached, 2 * count);
            reached[count++] = state;
        }
    }

    /** The keywords that were reached, but for those whose pattern needs a character that the line lacks. */
    private List<Keyword> candidates(long characters) {
        List<Keyword> candidates = new ArrayList<>();
        for (int i = 0; i < count; i++) {
            for (Keyword keyword : keywordsAt(reached[i])) {
                if ((keyword.characters() & ~characters) == 0) {
                    candidates.add(keyword);
                }
            }
        }
        return candidates;
    }

    private Contents look(FoldedText text, boolean bracket, List<Keyword> candidates) {
        Contents found = new Contents();
        found.bracket = bracket;
        addHeld(text, candidates, false, found);
        if (!bracket && !found.hasKeyword()) {
            return Contents.NOTHING;
        }
        addHeld(text, candidates, true, found);
        for (Keyword keyword : candidates) {
            if (keyword.kind() == Keyword.Kind.NEAR_MISS
                    && found.markers.size() < Contents.MOST_MARKERS
                    && keyword.pattern().mayBeIn(text)) {
                found.markers.add(keyword.pattern());
            }
        }
        return found;
    }

    /** Checks the keywords about digits, which only a line that holds something needs, or else the others. */
    private void addHeld(FoldedText text, List<Keyword> candidates, boolean aboutDigits, Contents found) {
        for (Keyword keyword : candidates) {
            if (keyword.kind().isAboutDigits() == aboutDigits
                    && !found.has(keyword)
                    && mayBeIn(keyword.pattern(), text)) {
                found.add(keyword);
            }
        }
    }

    private Keyword[] keywordsAt(int state) {
        Keyword[] counting = keywords[state];
        if (counting == null) {
            counting = automaton.ending().get(state).stream()
                    .filter(keyword -> keyword.kind() != Keyword.Kind.NEAR_MISS || expectsMarkers(keyword.pack()))
                    .toArray(Keyword[]::new);
            keywords[state] = counting;
        }
        return counting;
    }

    private boolean expectsMarkers(String pack) {
        return !dialects.under(system)
                .get(dialects.packs().indexOf(pack))
                .expected()
                .isEmpty();
    }

    private boolean mayBeIn(Searchable pattern, FoldedText text) {
        boolean isSpent = pattern instanceof TableSign sign && openTables.contains(sign.table());
        return !isSpent && pattern.mayBeIn(text);
    }
}
