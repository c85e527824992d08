package dev.bootsoak.read.fast;

import dev.bootsoak.pack.Dialect.EventRole;
import dev.bootsoak.pack.Dialect.LineRole;
import dev.bootsoak.pack.Event;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.read.boot.EventRoles;
import dev.bootsoak.read.match.EventForm;
import dev.bootsoak.read.match.ExpectedMarker;
import dev.bootsoak.read.match.Folding;
import dev.bootsoak.read.match.Outline;
import dev.bootsoak.read.match.PackPatterns;
import dev.bootsoak.read.match.PatternMatcher;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * What the shortcuts need to know about one pack, in order not to change a result.
 *
 * @param keywords the text that a line must hold for the pack to make anything of it
 * @param spelled the atoms with digits that its patterns hold, folded, whichever line they are for
 * @param noisyAnchors words that make a line with a NUL in it an event
 * @param stateful the events whose place among the others counts, such as a banner or a headline
 */
public record PackIndex(List<Keyword> keywords, Set<String> spelled, Set<String> noisyAnchors, Set<Name> stateful) {
    public static PackIndex of(Pack pack, PackPatterns patterns) {
        Set<String> noisyAnchors = new HashSet<>();
        for (EventForm form : patterns.damageForms()) {
            List<String> anchors = form.matcher().anchors();
            if (form.source().trigger() == Event.Trigger.NOISY) {
                noisyAnchors.addAll(anchors.isEmpty() ? List.of("") : anchors);
            }
        }
        List<Keyword> keywords = new ArrayList<>(keywords(patterns));
        keywords.addAll(digitKeywords(patterns));
        return new PackIndex(keywords, spelled(patterns), noisyAnchors, stateful(pack, patterns));
    }

    private static Set<String> spelled(PackPatterns pack) {
        Stream<PatternMatcher> ofEvents = Stream.of(pack.forms(), pack.damageForms(), pack.strays())
                .flatMap(List::stream)
                .flatMap(PackIndex::matchers);
        return Stream.concat(pack.roles().matchers().values().stream().flatMap(List::stream), ofEvents)
                .flatMap(PatternMatcher::textsWithDigits)
                .map(Folding::fold)
                .collect(Collectors.toSet());
    }

    /** A line role also serves the packs that read in this one's dialect, and a damaged line is read with no keyword. */
    private static List<Keyword> digitKeywords(PackPatterns pack) {
        List<Keyword> keywords = new ArrayList<>(Keyword.of(
                Keyword.Kind.DIGITS,
                Keyword.ANY_PACK,
                Stream.concat(
                                pack.roles().matchers().values().stream()
                                        .flatMap(List::stream)
                                        .filter(PatternMatcher::spellsDigits),
                                pack.damageForms().stream()
                                        .flatMap(form -> Stream.concat(filtered(form), spelling(form))))
                        .map(Outline::of)));
        keywords.addAll(Keyword.of(
                Keyword.Kind.DIGITS,
                pack.pack(),
                pack.strays().stream()
                        .map(form -> form.source().pattern().source())
                        .filter(PackIndex::mayOverlapNumber)
                        .map(Outline::ofStray)));
        List<EventForm> forms =
                Stream.concat(pack.forms().stream(), pack.strays().stream()).toList();
        keywords.addAll(Keyword.of(
                Keyword.Kind.DIGITS,
                pack.pack(),
                forms.stream().flatMap(PackIndex::filtered).distinct().map(Outline::of)));
        keywords.addAll(spelledKeywords(pack.pack(), forms));
        return keywords;
    }

    private static List<Keyword> spelledKeywords(String pack, List<EventForm> forms) {
        Map<String, Set<Outline>> bySpelled = new TreeMap<>();
        for (PatternMatcher matcher :
                forms.stream().flatMap(PackIndex::matchers).toList()) {
            matcher.textsWithDigits()
                    .map(Folding::fold)
                    .forEach(spelled -> bySpelled
                            .computeIfAbsent(spelled, any -> new LinkedHashSet<>())
                            .add(Outline.of(matcher)));
        }
        List<Keyword> keywords = new ArrayList<>();
        bySpelled.forEach((spelled, outlines) ->
                keywords.addAll(Keyword.of(Keyword.Kind.SPELLED, pack, spelled, outlines.stream())));
        return keywords;
    }

    /** A stray text is found even inside a number, as "dead" is in 0xdead. */
    private static boolean mayOverlapNumber(String stray) {
        return PatternMatcher.hasDigit(stray) || stray.matches("[xX]?\\p{XDigit}+\\b.*");
    }

    private static Stream<PatternMatcher> filtered(EventForm form) {
        return form.source().filter() == null ? Stream.of() : Stream.of(form.matcher());
    }

    private static Stream<PatternMatcher> spelling(EventForm form) {
        return matchers(form).filter(PatternMatcher::spellsDigits);
    }

    private static Stream<PatternMatcher> matchers(EventForm form) {
        return Stream.of(List.of(form.matcher()), form.unless(), form.allowed()).flatMap(List::stream);
    }

    /** Brackets finds the tags that cut a line. Echoes and quotes only take events away, so they need no parse. */
    private static List<Keyword> keywords(PackPatterns pack) {
        return Stream.of(
                        Keyword.of(
                                Keyword.Kind.EVENT,
                                pack.pack(),
                                Stream.concat(
                                        pack.forms().stream().map(form -> Outline.of(form.matcher())),
                                        pack.strays().stream()
                                                .map(form -> Outline.ofStray(
                                                        form.source().pattern().source())))),
                        Keyword.of(
                                Keyword.Kind.NEAR_MISS,
                                pack.pack(),
                                pack.expected().stream().map(ExpectedMarker::searchable)),
                        Keyword.of(
                                Keyword.Kind.CUT,
                                pack.pack(),
                                Stream.concat(
                                                pack.roles().of(LineRole.CUTS).stream(),
                                                pack.roles().of(LineRole.WRITE).stream())
                                        .filter(matcher -> !matcher.startsWithTag())
                                        .map(Outline::of)))
                .flatMap(List::stream)
                .toList();
    }

    private static Set<Name> stateful(Pack pack, PackPatterns patterns) {
        Set<Name> stateful = new HashSet<>(patterns.splats().keySet());
        Stream.of(EventRole.BANNER, EventRole.GREETING, EventRole.RESTART, EventRole.REPRINT)
                .forEach(role -> stateful.addAll(pack.dialect().events(role)));
        EventRoles.OF_TESTS.forEach(role -> stateful.addAll(pack.dialect().events(role)));
        stateful.addAll(patterns.excuses().keySet());
        pack.sampling().markers().forEach(pair -> stateful.addAll(List.of(pair.begin(), pair.end())));
        pack.sampling().tables().forEach(table -> stateful.addAll(table.events()));
        return stateful;
    }
}
