package dev.bootsoak.read.fast;

import dev.bootsoak.capture.Line;
import dev.bootsoak.pack.Name;
import dev.bootsoak.read.match.Dialects;
import dev.bootsoak.read.match.EventMatch;
import dev.bootsoak.read.repair.LineReading;
import dev.bootsoak.read.repair.Reading;
import dev.bootsoak.read.syntax.ParsedLine;
import dev.bootsoak.read.syntax.Position;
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
    /**
     * @param shape null unless a line with other digits would read in the same way
     * @param isCountable whether such a line may be counted, because neither its place nor its time decides anything
     */
    record Classified(
            LineReading reading,
            boolean isStateful,
            @Nullable Shape shape,
            boolean isCountable) {
        /** For another line of the same shape, or null if it is not one. */
        @Nullable
        Classified on(Line other) {
            LineReading same = shape == null ? null : shape.read(other);
            return same == null ? null : new Classified(same, isStateful, shape, isCountable);
        }
    }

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

    Classified classify(LineReading line, boolean intact, Contents contents) {
        boolean isStateful = false;
        boolean hasShape = intact && line.isSettled() && !contents.table;
        boolean isCountable = true;
        boolean isTimed =
                line.printkTime() != ParsedLine.NO_TIME || line.parsed().timed();
        for (Reading reading : line.messages()) {
            hasShape &= reading.nearMisses().isEmpty();
            for (EventMatch match : reading.events()) {
                isStateful |= stateful.contains(match.event());
                // Values with a time are compared with those of earlier lines, to spot a replay.
                isCountable &= match.fields().values().isEmpty() || !isTimed;
                // A longer line is shown in another way for each of its events.
                isCountable &= line.parsed().line().text().length() <= Position.LONGEST_TEXT;
            }
        }
        return new Classified(
                line, isStateful, hasShape ? Shape.of(line, contents, spelled) : null, isCountable && !isStateful);
    }
}
