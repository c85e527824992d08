package dev.bootsoak.read.fast;

import dev.bootsoak.pack.Name;
import dev.bootsoak.read.match.Dialects;
import dev.bootsoak.read.match.EventMatch;
import dev.bootsoak.read.repair.LineReading;
import dev.bootsoak.read.repair.Reading;
import dev.bootsoak.read.syntax.ParsedLine;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The {@link PackIndex} of all loaded packs together, with their keywords as an automaton. */
public record ShortcutIndex(
        Map<String, PackIndex> byPack,
        Automaton automaton,
        Set<String> spelled,
        Set<String> noisyAnchors,
        Set<Name> stateful) {
    /** The shape is null unless other lines can be counted as repeats of this one. */
    record Classified(
            LineReading reading,
            boolean isStateful,
            @Nullable Shape shape) {}

    public static ShortcutIndex of(Dialects dialects, Map<String, PackIndex> byPack) {
        List<Keyword> keywords =
                new ArrayList<>(Keyword.of(Keyword.Kind.TABLE, Keyword.ANY_PACK, dialects.tableSigns().stream()));
        Set<String> spelled = new HashSet<>();
        Set<String> noisyAnchors = new HashSet<>();
        Set<Name> stateful = new HashSet<>();
        for (PackIndex pack : byPack.values()) {
            keywords.addAll(pack.keywords());
            spelled.addAll(pack.spelled());
            noisyAnchors.addAll(pack.noisyAnchors());
            stateful.addAll(pack.stateful());
        }
        return new ShortcutIndex(byPack, new AutomatonBuilder(keywords).build(), spelled, noisyAnchors, stateful);
    }

    /** A line can stand for others if it would read the same with other digits, and its place decides nothing. */
    Classified classify(LineReading line, boolean intact, Contents contents) {
        boolean isStateful = false;
        boolean repeatable = intact && line.isSettled() && !contents.table;
        for (Reading reading : line.messages()) {
            repeatable &= reading.nearMisses().isEmpty();
            for (EventMatch match : reading.events()) {
                isStateful |= stateful.contains(match.event());
                // Values with a time are compared with those of earlier lines, to spot a replay.
                repeatable &= match.fields().values().isEmpty()
                        || (line.printkTime() == ParsedLine.NO_TIME
                                && !line.parsed().timed()
                                && Numbers.canRead(match));
            }
        }
        return new Classified(line, isStateful, repeatable && !isStateful ? Shape.of(line, contents, spelled) : null);
    }
}
