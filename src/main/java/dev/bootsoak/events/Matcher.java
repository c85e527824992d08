package dev.bootsoak.events;

import dev.bootsoak.pack.LinePattern;
import dev.bootsoak.pack.LinePattern.Hole;
import dev.bootsoak.pack.LinePattern.Kind;
import dev.bootsoak.pack.Type;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** A pattern whose literals have been through the grammar, so that it matches atom by atom, in linear time. */
final class Matcher {
    /** The atoms that filled a hole. It is {@code enclosed} if the pattern's own text follows it. */
    record Capture(Hole hole, int from, int to, boolean enclosed) {}

    record Match(int from, int to, List<Capture> captures) {}

    private enum Start {
        ANYWHERE,
        MESSAGE,
        AFTER_TAGS
    }

    private final List<String> tags = new ArrayList<>();
    private final List<Element> elements;
    private final Start start;
    private boolean tagsOptional;

    /** Once fixed text and then a number have matched, a message that breaks off is still this event. */
    private final int committedAfter;

    /** The bits of atoms that every match holds, and of those of which it holds at least one. */
    private final long allOf;

    private final long anyOf;

    Matcher(LinePattern pattern, LineParser parser) {
        List<Element> all = elements(pattern, parser);
        int first = takeTags(all);
        boolean startsWithGap = first < all.size() && isGap(all.get(first));
        elements = List.copyOf(all.subList(startsWithGap ? first + 1 : first, all.size()));
        committedAfter = firstNumberAfterText(elements);
        allOf = bits(Stream.concat(
                tagsOptional ? Stream.of() : tags.stream(),
                elements.stream()
                        .limit(committedAfter)
                        .map(Element::literal)
                        .filter(Objects::nonNull)
                        .map(Atom::text)));
        anyOf = anchors().isEmpty() ? -1L : bits(anchors().stream());
        if (startsWithGap) {
            start = Start.ANYWHERE;
        } else if (!tags.isEmpty()) {
            start = Start.AFTER_TAGS;
        } else {
            start = pattern.anchored() ? Start.MESSAGE : Start.ANYWHERE;
        }
    }

    private static List<Element> elements(LinePattern pattern, LineParser parser) {
        List<Element> elements = new ArrayList<>();
        boolean spaced = false;
        for (LinePattern.Part part : pattern.parts()) {
            if (part instanceof LinePattern.Literal literal) {
                int offset = 0;
                for (Atom atom : parser.atoms(literal.text())) {
                    elements.add(new Element(atom, null, atom.start() > offset));
                    offset = atom.end();
                }
                spaced = offset < literal.text().length();
            } else {
                elements.add(new Element(null, (Hole) part, spaced));
                spaced = false;
            }
        }
        return elements;
    }

    private int takeTags(List<Element> all) {
        int next = 0;
        for (; next < all.size(); next++) {
            Element element = all.get(next);
            Atom literal = element.literal();
            if (literal == null || (next > 0 && element.spaced())) {
                break;
            } else if (literal.kind() == Atom.Kind.TAG) {
                tags.add(literal.text());
            } else if (next > 0 && literal.text().equals("?")) {
                tagsOptional = true;
            } else {
                break;
            }
        }
        return next;
    }

    private static int firstNumberAfterText(List<Element> elements) {
        boolean afterText = false;
        for (int i = 0; i < elements.size(); i++) {
            Hole hole = elements.get(i).hole();
            if (afterText && hole != null && hole.isNamed() && hole.kind().type() == Type.NUMBER) {
                return i;
            }
            afterText |= hole == null;
        }
        return elements.size();
    }

    private static long bits(Stream<String> texts) {
        return texts.mapToLong(Atom::bit).reduce(0, (a, b) -> a | b);
    }

    private static boolean isGap(Element element) {
        return element.hole() != null
                && element.hole().kind() == Kind.TEXT
                && !element.hole().isNamed();
    }

    /** Atoms of which every match holds at least one; none if the pattern has no fixed text. */
    List<String> anchors() {
        return mostTelling(false);
    }

    /** The same for the prefilter, which ignores spaces and so can look for several atoms in a row. */
    List<String> literals() {
        return mostTelling(true);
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
