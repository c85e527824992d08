package dev.bootsoak.events;

import dev.bootsoak.pack.LinePattern;
import dev.bootsoak.pack.LinePattern.Hole;
import dev.bootsoak.pack.LinePattern.Kind;
import dev.bootsoak.pack.Type;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A pattern whose literals have been through the grammar, so that it matches atom by atom, in linear time. */
final class Matcher {
    /** The atoms that filled a hole. It is {@code enclosed} if the pattern's own text follows it. */
    record Capture(Hole hole, int from, int to, boolean enclosed) {}

    record Match(int from, int to, List<Capture> captures) {}

    /** Either a literal atom or a hole. It is {@code spaced} if the pattern has a space before it. */
    private record Element(@Nullable Atom literal, @Nullable Hole hole, boolean spaced) {
        boolean is(Atom.Kind kind) {
            return literal != null && literal.kind() == kind;
        }
    }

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

    Matcher(LinePattern pattern, LineParser parser) {
        List<Element> all = elements(pattern, parser);
        int first = takeTags(all);
        boolean startsWithGap = first < all.size() && isGap(all.get(first));
        elements = List.copyOf(all.subList(startsWithGap ? first + 1 : first, all.size()));
        committedAfter = firstNumberAfterText(elements);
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
            Atom literal = element.literal;
            if (literal == null || (next > 0 && element.spaced)) {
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
            Hole hole = elements.get(i).hole;
            if (afterText && hole != null && hole.isNamed() && hole.kind().type() == Type.NUMBER) {
                return i;
            }
            afterText |= hole == null;
        }
        return elements.size();
    }

    private static boolean isGap(Element element) {
        return element.hole != null && element.hole.kind() == Kind.TEXT && !element.hole.isNamed();
    }

    /** Atoms of which every match holds at least one; none if the pattern has no fixed text. */
    List<String> anchors() {
        Stream<List<String>> inBody = elements.stream()
                .map(element -> element.literal != null
                        ? List.of(element.literal.text())
                        : element.hole == null ? List.<String>of() : element.hole.words());
        Stream<List<String>> inTags = tagsOptional ? Stream.of() : tags.stream().map(List::of);
        return Stream.concat(inBody, inTags)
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
        if (!tags.isEmpty()) {
            return atom.kind() == Atom.Kind.TAG;
        }
        Element first = elements.get(0);
        return first.literal != null
                ? first.literal.text().equals(atom.text())
                : first.hole != null && fits(first.hole, atom);
    }

    Optional<Match> matchFromStart(Message message) {
        return Optional.ofNullable(
                hasTags(message) ? new Search(message).matchAt(tags.isEmpty() ? 0 : message.body()) : null);
    }

    /** Also looks at what is echoed or quoted. */
    boolean occursIn(Message message) {
        return !find(message.heardUpTo(Integer.MAX_VALUE)).isEmpty();
    }

    /** All matches that do not overlap, from left to right. */
    List<Match> find(Message message) {
        if (!hasTags(message)) {
            return List.of();
        }
        Search search = new Search(message);
        int from = tags.isEmpty() ? 0 : message.body();
        int last = start == Start.ANYWHERE ? Math.max(from, message.size() - 1) : from;
        List<Match> matches = new ArrayList<>();
        while (from <= Math.min(last, message.lastHeard())) {
            Match match = search.matchAt(from);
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
        List<Atom> leading = message.atoms().subList(0, message.body());
        return tags.stream()
                .allMatch(tag -> leading.stream().anyMatch(atom -> atom.text().equals(tag)));
    }

    private static boolean fits(Hole hole, Atom atom) {
        return switch (hole.kind()) {
            case TAG -> atom.kind() == Atom.Kind.TAG;
            case TIME -> atom.kind() == Atom.Kind.TIME;
            case LISTED -> hole.words().contains(atom.text());
            case NUMBER, HEX, WORD, TEXT -> true;
        };
    }

    /** A backtracking search that never tries the same element at the same atom twice. */
    private final class Search {
        private static final int NO_MATCH = -1;

        private final Message message;
        private final List<Capture> captures = new ArrayList<>();
        private final BitSet deadEnds = new BitSet(0);
        private int wordStart;
        private int wordEnd;

        Search(Message message) {
            this.message = message;
        }

        @Nullable
        Match matchAt(int from) {
            captures.clear();
            int to = match(0, from);
            return to == NO_MATCH ? null : new Match(from, to, List.copyOf(captures));
        }

        /** Kernel versions insert fields, so whole fields may stand wherever the pattern has a space. */
        private int match(int element, int from) {
            if (element == elements.size()) {
                return from;
            }
            boolean maySkip = element > 0 ? elements.get(element).spaced : start == Start.AFTER_TAGS;
            for (int at = from; ; at = endOfWord(at)) {
                int to = matchHere(element, at);
                boolean atField = at < message.size() && message.atom(at).kind() == Atom.Kind.KEY;
                if (to != NO_MATCH || !maySkip || !atField || !firstVisit(2 * element, at)) {
                    return to;
                }
            }
        }

        private int matchHere(int index, int at) {
            Element element = elements.get(index);
            Hole hole = element.hole;
            if (hole == null) {
                boolean same = at < message.size()
                        && element.literal != null
                        && element.literal.text().equals(message.atom(at).text());
                if (same) {
                    return match(index + 1, at + 1);
                }
                return index > committedAfter && breaksOffAt(element, at) ? message.size() : NO_MATCH;
            }
            if (hole.kind() == Kind.TEXT) {
                return index == elements.size() - 1
                        ? fill(index, hole, at, message.size())
                        : lazily(index, hole, at, at);
            }
            if (at == message.size()) {
                // A line that stops where its number should be is still that event, with an unknown value.
                return hole.kind().type() == Type.NUMBER ? fill(index, hole, at, at) : NO_MATCH;
            }
            return switch (hole.kind()) {
                case TAG, TIME, LISTED -> fits(hole, message.atom(at)) ? fill(index, hole, at, at + 1) : NO_MATCH;
                default -> word(index, hole, at);
            };
        }

        private boolean breaksOffAt(Element element, int at) {
            int left = message.size() - at;
            return message.mayBeTruncated()
                    && (left == 0
                            || (left == 1
                                    && element.literal != null
                                    && element.literal
                                            .text()
                                            .startsWith(message.atom(at).text())));
        }

        private int word(int index, Hole hole, int at) {
            if (isLiteral(index + 1) && !elements.get(index + 1).spaced) {
                return lazily(index, hole, at, at + 1);
            }
            boolean oneNumber = hole.kind() == Kind.NUMBER && message.atom(at).isNumber();
            return fill(index, hole, at, oneNumber ? at + 1 : endOfWord(at));
        }

        private int lazily(int index, Hole hole, int from, int shortest) {
            for (int to = shortest; to <= message.size() && firstVisit(2 * index + 1, to); to++) {
                int end = fill(index, hole, from, to);
                if (end != NO_MATCH || (hole.kind() != Kind.TEXT && !message.isGlued(to))) {
                    return end;
                }
            }
            return NO_MATCH;
        }

        private int fill(int index, Hole hole, int from, int to) {
            int end = match(index + 1, to);
            if (end != NO_MATCH && hole.isNamed()) {
                captures.add(0, new Capture(hole, from, to, isLiteral(index + 1)));
            }
            return end;
        }

        /** Remembers the last word, or a long one would be measured again from each of its atoms. */
        private int endOfWord(int at) {
            if (at < wordStart || at >= wordEnd) {
                wordStart = at;
                wordEnd = message.endOfWord(at);
            }
            return wordEnd;
        }

        private boolean isLiteral(int index) {
            return index < elements.size() && elements.get(index).literal != null;
        }

        private boolean firstVisit(int loop, int at) {
            int state = at * 2 * elements.size() + loop;
            boolean first = !deadEnds.get(state);
            deadEnds.set(state);
            return first;
        }
    }
}
