package dev.bootsoak.events;

import dev.bootsoak.capture.Prefilter;
import dev.bootsoak.events.Vocabulary.Spelling;
import dev.bootsoak.pack.Dialect.LineRole;
import dev.bootsoak.pack.Event;
import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.LinePattern;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Compiles the dialects of packs into a {@link Vocabulary}. */
final class VocabularyBuilder {
    private final List<Spelling> spellings = new ArrayList<>();
    private final Map<String, List<Integer>> spellingsByAnchor = new HashMap<>();
    private final Map<Event.Trigger, List<Spelling>> onDamage = new EnumMap<>(Event.Trigger.class);
    private final Map<LineRole, List<Matcher>> roles = new EnumMap<>(LineRole.class);
    private final Set<String> anchorsOfDigitPatterns = new HashSet<>();
    private final Set<String> noisyAnchors = new HashSet<>();
    private final MatcherBuilder builder = new MatcherBuilder();
    private final List<Pack> packs;

    VocabularyBuilder(List<Pack> packs, boolean keepAllFields) {
        this.packs = packs;
        Map<Name, Set<String>> reads = new HashMap<>();
        Map<Name, List<Matcher>> unless = new HashMap<>();
        for (Pack pack : packs) {
            pack.reads()
                    .forEach((event, fields) -> reads.computeIfAbsent(event, name -> new HashSet<>())
                            .addAll(fields));
            pack.dialect()
                    .lineRoles()
                    .forEach((role, patterns) -> roles.computeIfAbsent(role, any -> new ArrayList<>())
                            .addAll(compile(patterns)));
        }
        for (Pack pack : packs) {
            for (Event event : pack.dialect().events()) {
                List<Matcher> exceptions = unless.computeIfAbsent(event.name(), name -> new ArrayList<>());
                exceptions.addAll(compile(event.unless()));
                Set<String> kept = keepAllFields ? event.fields().keySet() : reads.getOrDefault(event.name(), Set.of());
                for (Event.Form form : event.forms()) {
                    Matcher matcher = compile(List.of(form.pattern())).get(0);
                    add(new Spelling(
                            event.name(),
                            form,
                            matcher,
                            exceptions,
                            kept,
                            needed(form, kept),
                            pack.dialect().hexWidth()));
                }
            }
        }
    }

    Vocabulary build() {
        List<SoughtMarker> sought = SoughtMarker.in(packs);
        return new Vocabulary(
                spellings,
                spellingsByAnchor,
                onDamage,
                roles,
                anchorsOfDigitPatterns,
                anchorsOfDigitPatterns.stream().anyMatch(anchor -> Character.isDigit(anchor.charAt(0))),
                noisyAnchors,
                spellings.stream().anyMatch(spelling -> spelling.matcher().hasInnerTag()),
                ReportShape.compile(packs, builder),
                sought,
                Prefilter.of(cues(sought)));
    }

    private List<Matcher> compile(List<LinePattern> patterns) {
        List<Matcher> matchers = patterns.stream().map(builder::build).toList();
        matchers.stream()
                .filter(Matcher::spellsDigits)
                .forEach(matcher -> anchorsOfDigitPatterns.addAll(matcher.anchors()));
        return matchers;
    }

    private static Set<String> needed(Event.Form form, Set<String> kept) {
        Set<String> needed = new HashSet<>(kept);
        for (Event.Binding binding : form.bindings()) {
            for (Expr part : binding.value().parts()) {
                if (part instanceof Expr.OwnField source) {
                    needed.add(source.field());
                }
            }
        }
        if (form.filter() != null) {
            needed.add(form.filter().field());
        }
        return needed;
    }

    private void add(Spelling spelling) {
        if (spelling.form().filter() != null) {
            anchorsOfDigitPatterns.addAll(spelling.matcher().anchors());
        }
        if (spelling.form().trigger() == Event.Trigger.NOISY) {
            List<String> anchors = spelling.matcher().anchors();
            noisyAnchors.addAll(anchors.isEmpty() ? List.of("") : anchors);
        }
        if (spelling.form().trigger().isDamage()) {
            onDamage.computeIfAbsent(spelling.form().trigger(), trigger -> new ArrayList<>())
                    .add(spelling);
            return;
        }
        for (String anchor : spelling.matcher().anchors()) {
            spellingsByAnchor.computeIfAbsent(anchor, text -> new ArrayList<>()).add(spellings.size());
        }
        spellings.add(spelling);
    }

    /** Echoes and quotes only take events away, so a line needs no parse for their sake. */
    private List<Prefilter.Cue> cues(List<SoughtMarker> sought) {
        List<Prefilter.Cue> cues = new ArrayList<>();
        spellings.forEach(spelling -> cues.add(spelling.matcher()));
        for (LineRole opener : List.of(LineRole.CUTS, LineRole.WRITE)) {
            roles.getOrDefault(opener, List.of()).stream()
                    .filter(matcher -> !matcher.startsWithTag())
                    .forEach(cues::add);
        }
        cues.addAll(sought);
        return cues;
    }
}
