package dev.bootsoak.read.match;

import dev.bootsoak.pack.LinePattern;
import dev.bootsoak.pack.LinePattern.Hole;
import dev.bootsoak.pack.LinePattern.Kind;
import dev.bootsoak.pack.Type;
import dev.bootsoak.read.syntax.Atom;
import dev.bootsoak.read.syntax.LineParser;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;

/** Compiles patterns. Not thread-safe. */
final class PatternCompiler {

    private final IdentityHashMap<LinePattern, PatternMatcher> compiled = new IdentityHashMap<>();

    PatternMatcher compile(LinePattern pattern) {
        return compiled.computeIfAbsent(pattern, this::build);
    }

    /** Adds the compiled patterns of each role to those that the role already has. */
    <R> void addAll(Map<R, List<LinePattern>> patterns, Map<R, List<PatternMatcher>> into) {
        patterns.forEach((role, list) -> into.computeIfAbsent(role, any -> new ArrayList<>())
                .addAll(list.stream().map(this::compile).toList()));
    }

    private PatternMatcher build(LinePattern pattern) {
        List<Element> all = elements(pattern);
        int first = leadingTags(all);
        List<String> tags = texts(all.stream().limit(first).filter(element -> element.is(Atom.Kind.TAG)))
                .toList();
        boolean tagsOptional = tags.size() < first;
        boolean startsWithGap = first < all.size() && isGap(all.get(first));
        List<Element> elements = List.copyOf(all.subList(startsWithGap ? first + 1 : first, all.size()));
        int committedAfter = firstNumberAfterText(elements);
        PatternMatcher.Start start = startsWithGap ? PatternMatcher.Start.ANYWHERE : start(pattern, tags);
        long allOf = bits(texts(elements.stream().limit(committedAfter))) | (tagsOptional ? 0 : bits(tags.stream()));
        PatternMatcher unanchored = new PatternMatcher(tags, tagsOptional, elements, start, committedAfter, allOf, -1L);
        List<String> anchors = unanchored.anchors();
        return anchors.isEmpty()
                ? unanchored
                : new PatternMatcher(
                        tags, tagsOptional, elements, start, committedAfter, allOf, bits(anchors.stream()));
    }

    private static PatternMatcher.Start start(LinePattern pattern, List<String> tags) {
        if (!tags.isEmpty()) {
            return PatternMatcher.Start.AFTER_TAGS;
        }
        return pattern.anchored() ? PatternMatcher.Start.MESSAGE : PatternMatcher.Start.ANYWHERE;
    }

    private List<Element> elements(LinePattern pattern) {
        List<Element> elements = new ArrayList<>();
        boolean spaced = false;
        for (LinePattern.Part part : pattern.parts()) {
            if (part instanceof LinePattern.Literal literal) {
                int offset = 0;
                for (Atom atom : LineParser.ofThisThread().atoms(literal.text())) {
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

    /** How many elements the tags at the start take, with the question marks that make them optional. */
    private static int leadingTags(List<Element> all) {
        int count = 0;
        while (count < all.size() && continuesTags(all.get(count), count)) {
            count++;
        }
        return count;
    }

    private static boolean continuesTags(Element element, int index) {
        Atom literal = element.literal();
        if (literal == null || (index > 0 && element.spaced())) {
            return false;
        }
        return literal.kind() == Atom.Kind.TAG || (index > 0 && literal.text().equals("?"));
    }

    private static Stream<String> texts(Stream<Element> elements) {
        return elements.map(Element::literal).filter(Objects::nonNull).map(Atom::text);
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
}
