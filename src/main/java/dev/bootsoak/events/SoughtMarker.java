package dev.bootsoak.events;

import dev.bootsoak.capture.Prefilter;
import dev.bootsoak.pack.Event;
import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.LinePattern;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;

/**
 * The fixed text of an event that a rule requires, for finding a line that nearly has it.
 *
 * @param pieces a near miss must hold one of these unchanged, which is what the prefilter can look for
 */
record SoughtMarker(Name event, Phrase phrase, List<String> pieces) implements Prefilter.Cue {
    record Near(Name event, int edits) {}

    /** A shorter phrase is two edits away from ordinary words. */
    private static final int SHORTEST_PHRASE = 8;

    private static final int LONG_PHRASE = 18;

    static List<SoughtMarker> in(List<Pack> packs) {
        Set<Name> required = new HashSet<>();
        packs.stream()
                .flatMap(pack -> pack.rules().stream())
                .flatMap(rule -> rule.checks().stream())
                .forEach(check -> collectRequired(check.condition(), required));
        List<SoughtMarker> markers = new ArrayList<>();
        for (Event event :
                packs.stream().flatMap(pack -> pack.dialect().events().stream()).toList()) {
            if (required.contains(event.name()) && !event.forms().isEmpty()) {
                longestPhrase(event.forms().get(0).pattern())
                        .ifPresent(phrase -> markers.add(of(event.name(), phrase)));
            }
        }
        return markers;
    }

    private static void collectRequired(Expr condition, Set<Name> into) {
        if (condition instanceof Expr.Query query
                && (query.aggregate() == Expr.Aggregate.SEEN || query.aggregate() == Expr.Aggregate.COMPLETE)) {
            into.add(query.event());
        } else if (condition instanceof Expr.Binary) {
            condition.operands().forEach(operand -> collectRequired(operand, into));
        }
    }

    private static Optional<String> longestPhrase(LinePattern pattern) {
        return pattern.parts().stream()
                .filter(LinePattern.Literal.class::isInstance)
                .map(part -> ((LinePattern.Literal) part)
                        .text()
                        .replaceFirst("^(\\[\\w+]\\??)+", "")
                        .strip())
                .filter(phrase -> phrase.length() >= SHORTEST_PHRASE)
                .max(Comparator.comparingInt(String::length))
                .map(phrase -> phrase.toLowerCase(Locale.ROOT));
    }

    private static SoughtMarker of(Name event, String phrase) {
        int count = phrase.length() < LONG_PHRASE ? 2 : 3;
        List<String> pieces = IntStream.range(0, count)
                .mapToObj(i -> phrase.substring(i * phrase.length() / count, (i + 1) * phrase.length() / count))
                .toList();
        return new SoughtMarker(event, Phrase.of(phrase), pieces);
    }

    @Override
    public List<String> literals() {
        return pieces;
    }

    @Override
    public boolean mayBeIn(String line) {
        return line.length() > Spot.LONGEST_TEXT || distance(line.toLowerCase(Locale.ROOT)) >= 0;
    }

    /** How many edits the lower-case text is from holding the phrase, or -1 if that is too many. */
    int distance(String text) {
        int reach = phrase.text().length() + pieces.size();
        int fewest = Integer.MAX_VALUE;
        for (int i = 0; i < pieces.size(); i++) {
            String piece = pieces.get(i);
            for (int at = text.indexOf(piece); at >= 0; at = text.indexOf(piece, at + 1)) {
                int from = Math.max(0, at + piece.length() - reach);
                fewest = Math.min(fewest, phrase.distanceWithin(text, from, Math.min(text.length(), at + reach)));
            }
        }
        return fewest <= pieces.size() ? fewest : -1;
    }
}
