package dev.bootsoak.read.match;

import dev.bootsoak.pack.LinePattern.Hole;
import dev.bootsoak.pack.LinePattern.Kind;
import dev.bootsoak.pack.Type;
import dev.bootsoak.read.match.Match.Capture;
import dev.bootsoak.read.syntax.Atom;
import dev.bootsoak.read.syntax.Message;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A backtracking search that never tries the same element at the same atom twice. */
final class PatternSearch {
    private static final int NO_MATCH = -1;

    private final List<Element> elements;
    private final boolean fieldsMayLead;
    private final int committedAfter;
    private final Message message;
    private final List<Capture> captures = new ArrayList<>();
    private final BitSet deadEnds = new BitSet(0);
    private int wordStart;
    private int wordEnd;

    PatternSearch(List<Element> elements, boolean fieldsMayLead, int committedAfter, Message message) {
        this.elements = elements;
        this.fieldsMayLead = fieldsMayLead;
        this.committedAfter = committedAfter;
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
        boolean maySkip = element > 0 ? elements.get(element).spaced() : fieldsMayLead;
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
        Hole hole = element.hole();
        if (hole == null) {
            boolean same = at < message.size()
                    && element.literal() != null
                    && element.literal().text().equals(message.atom(at).text());
            if (same) {
                return match(index + 1, at + 1);
            }
            return index > committedAfter && breaksOffAt(element, at) ? message.size() : NO_MATCH;
        }
        if (hole.kind() == Kind.TEXT) {
            return index == elements.size() - 1 ? fill(index, hole, at, message.size()) : lazily(index, hole, at, at);
        }
        if (at == message.size()) {
            // A line that stops where its number should be is still that event, with an unknown value.
            return hole.kind().type() == Type.NUMBER ? fill(index, hole, at, at) : NO_MATCH;
        }
        return switch (hole.kind()) {
            case TAG, TIME, LISTED -> element.mayTake(message.atom(at)) ? fill(index, hole, at, at + 1) : NO_MATCH;
            default -> word(index, hole, at);
        };
    }

    private boolean breaksOffAt(Element element, int at) {
        int left = message.size() - at;
        return message.mayBeTruncated()
                && (left == 0
                        || (left == 1
                                && element.literal() != null
                                && element.literal()
                                        .text()
                                        .startsWith(message.atom(at).text())));
    }

    private int word(int index, Hole hole, int at) {
        if (isLiteral(index + 1) && !elements.get(index + 1).spaced()) {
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
        return index < elements.size() && elements.get(index).literal() != null;
    }

    private boolean firstVisit(int loop, int at) {
        int state = at * 2 * elements.size() + loop;
        boolean first = !deadEnds.get(state);
        deadEnds.set(state);
        return first;
    }
}
