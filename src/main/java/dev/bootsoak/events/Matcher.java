package dev.bootsoak.events;

import dev.bootsoak.capture.Prefilter;
import dev.bootsoak.pack.LinePattern.Hole;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/**
 * A pattern whose literals have been through the grammar, so that it matches atom by atom, in linear time.
 *
 * @param committedAfter once fixed text and then the number at this element have matched, a message that breaks off is
 *     still this event
 * @param allOf the bits of atoms that every match holds
 * @param anyOf the bits of atoms of which it holds at least one
 */
record Matcher(
        List<String> tags,
        boolean tagsOptional,
        List<Element> elements,
        Start start,
        int committedAfter,
        long allOf,
        long anyOf)
        implements Prefilter.Cue {
    /** The atoms that filled a hole. It is {@code enclosed} if the pattern's own text follows it. */
    record Capture(Hole hole, int from, int to, boolean enclosed) {}

    record Match(int from, int to, List<Capture> captures) {}

    enum Start {
        ANYWHERE,
        MESSAGE,
        AFTER_TAGS
    }

    /** Atoms of which every match holds at least one; none if the pattern has no fixed text. */
    List<String> anchors() {
        return mostTelling(false);
    }

    /** The same for the prefilter, which ignores spaces and so can look for several atoms in a row. */
    @Override
    public List<String> literals() {
        return mostTelling(true);
    }

    @Override
    public boolean mayBeIn(String line) {
        for (int i = 0; i < committedAfter; i++) {
            Atom literal = elements.get(i).literal();
            if (literal != null && !line.contains(literal.text())) {
                return false;
            }
        }
        return true;
    }

    private List<String> mostTelling(boolean joined) {
        List<List<String>> choices = new ArrayList<>();
        String run = "";
        for (Element element : elements.subList(0, committedAfter)) {
            Atom literal = element.literal();
            Hole hole = element.hole();
            // Fields may be inserted wherever the pattern has a space.
            run = literal == null ? "" : (joined && !element.spaced() ? run : "") + literal.text();
            choices.add(hole == null ? List.of(run) : hole.words());
        }
        if (!tagsOptional) {
            tags.forEach(tag -> choices.add(List.of(tag)));
        }
        return choices.stream()
                .max(Comparator.comparingInt(
                        words -> words.stream().mapToInt(String::length).min().orElse(0)))
                .orElse(List.of());
    }

    /** Whether other digits in the same places could change what matches. */
    boolean spellsDigits() {
        return elements.stream()
                .anyMatch(element ->
                        element.is(Atom.Kind.DECIMAL) || element.is(Atom.Kind.HEX) || element.is(Atom.Kind.TIME));
    }

    /** Such a pattern spans what would otherwise be two messages. */
    boolean hasInnerTag() {
        return elements.stream().anyMatch(element -> element.is(Atom.Kind.TAG));
    }

    boolean startsWithTag() {
        return !tags.isEmpty();
    }

    /** A quick test that a message starting with this atom could match from its start. */
    boolean canStartWith(Atom atom) {
        return tags.isEmpty() ? elements.get(0).mayTake(atom) : atom.kind() == Atom.Kind.TAG;
    }

    Optional<Match> matchFromStart(Message message) {
        return Optional.ofNullable(
                hasTags(message) ? search(message).matchAt(tags.isEmpty() ? 0 : message.body()) : null);
    }

    /** Also looks at what is echoed or quoted. */
    boolean occursIn(Message message) {
        return !find(message.heardUpTo(Integer.MAX_VALUE)).isEmpty();
    }

    /** All matches that do not overlap, from left to right. */
    List<Match> find(Message message) {
        if ((message.bits() & allOf) != allOf || (message.bits() & anyOf) == 0 || !hasTags(message)) {
            return List.of();
        }
        PatternSearch search = search(message);
        int from = tags.isEmpty() ? 0 : message.body();
        int last = start == Start.ANYWHERE ? Math.max(from, message.size() - 1) : from;
        List<Match> matches = new ArrayList<>();
        while (from <= Math.min(last, message.lastHeard())) {
            Match match = mayStartAt(message, from) ? search.matchAt(from) : null;
            if (match != null) {
                matches.add(match);
            }
            from = match == null ? from + 1 : Math.max(from + 1, match.to);
        }
        return matches;
    }

    private boolean hasTags(Message message) {
        if (tags.isEmpty() || (tagsOptional && message.body() == 0)) {
            return true;
        }
        for (String tag : tags) {
            int at = 0;
            while (at < message.body() && !message.atom(at).text().equals(tag)) {
                at++;
            }
            if (at == message.body()) {
                return false;
            }
        }
        return true;
    }

    private boolean mayStartAt(Message message, int at) {
        return start != Start.ANYWHERE
                || elements.isEmpty()
                || at == message.size()
                || elements.get(0).mayTake(message.atom(at));
    }

    private PatternSearch search(Message message) {
        return new PatternSearch(elements, start == Start.AFTER_TAGS, committedAfter, message);
    }
}
