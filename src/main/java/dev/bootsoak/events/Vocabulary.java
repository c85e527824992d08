package dev.bootsoak.events;

import dev.bootsoak.capture.Prefilter;
import dev.bootsoak.pack.Dialect.LineRole;
import dev.bootsoak.pack.Event;
import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.LinePattern;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The dialects of all loaded packs, compiled for one pass. It does not change once built. */
final class Vocabulary {
    /**
     * One form of an event, ready to match.
     *
     * @param kept the fields that an occurrence carries
     * @param needed those, and the fields that they are made from
     */
    record Spelling(
            Name event,
            Event.Form form,
            Matcher matcher,
            List<Matcher> unless,
            Set<String> kept,
            Set<String> needed,
            int hexWidth) {}

    private final List<Spelling> spellings = new ArrayList<>();
    private final Map<String, BitSet> spellingsByAnchor = new HashMap<>();
    private final Map<Event.Trigger, List<Spelling>> onDamage = new EnumMap<>(Event.Trigger.class);
    private final Map<LineRole, List<Matcher>> roles = new EnumMap<>(LineRole.class);
    private final Set<String> anchorsOfDigitPatterns = new HashSet<>();
    private final Map<Name, ReportShape> reports;
    private final List<SoughtMarker> sought;
    private final Set<String> noisyAnchors = new HashSet<>();
    private final boolean hasInnerTags;
    private final Prefilter prefilter;

    Vocabulary(List<Pack> packs, boolean keepAllFields) {
        LineParser parser = new LineParser();
        Map<Name, Set<String>> reads = new HashMap<>();
        Map<Name, List<Matcher>> unless = new HashMap<>();
        for (Pack pack : packs) {
            pack.reads()
                    .forEach((event, fields) -> reads.computeIfAbsent(event, name -> new HashSet<>())
                            .addAll(fields));
            pack.dialect()
                    .lineRoles()
                    .forEach((role, patterns) -> roles.computeIfAbsent(role, any -> new ArrayList<>())
                            .addAll(compile(patterns, parser)));
        }
        for (Pack pack : packs) {
            for (Event event : pack.dialect().events()) {
                List<Matcher> exceptions = unless.computeIfAbsent(event.name(), name -> new ArrayList<>());
                exceptions.addAll(compile(event.unless(), parser));
                Set<String> kept = keepAllFields ? event.fields().keySet() : reads.getOrDefault(event.name(), Set.of());
                for (Event.Form form : event.forms()) {
                    Matcher matcher = compile(List.of(form.pattern()), parser).get(0);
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
        reports = ReportShape.compile(packs, parser);
        sought = SoughtMarker.in(packs);
        hasInnerTags = spellings.stream().anyMatch(spelling -> spelling.matcher.hasInnerTag());
        prefilter = new Prefilter(literals());
    }

    private List<Matcher> compile(List<LinePattern> patterns, LineParser parser) {
        List<Matcher> matchers =
                patterns.stream().map(pattern -> new Matcher(pattern, parser)).toList();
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
        if (spelling.form.filter() != null) {
            anchorsOfDigitPatterns.addAll(spelling.matcher.anchors());
        }
        if (spelling.form.trigger() == Event.Trigger.NOISY) {
            List<String> anchors = spelling.matcher.anchors();
            noisyAnchors.addAll(anchors.isEmpty() ? List.of("") : anchors);
        }
        if (spelling.form.trigger().isDamage()) {
            onDamage.computeIfAbsent(spelling.form.trigger(), trigger -> new ArrayList<>())
                    .add(spelling);
            return;
        }
        for (String anchor : spelling.matcher.anchors()) {
            spellingsByAnchor.computeIfAbsent(anchor, text -> new BitSet()).set(spellings.size());
        }
        spellings.add(spelling);
    }

    /** Echoes and quotes only take events away, so a line needs no parse for their sake. */
    private Set<String> literals() {
        Set<String> literals = new HashSet<>();
        spellings.forEach(spelling -> literals.addAll(spelling.matcher.literals()));
        for (LineRole opener : List.of(LineRole.CUTS, LineRole.WRITE)) {
            matchers(opener).stream()
                    .filter(matcher -> !matcher.startsWithTag())
                    .forEach(matcher -> literals.addAll(matcher.literals()));
        }
        sought.forEach(marker -> literals.addAll(marker.pieces()));
        return literals;
    }

    Map<Name, ReportShape> reports() {
        return reports;
    }

    List<SoughtMarker> sought() {
        return sought;
    }

    boolean hasInnerTags() {
        return hasInnerTags;
    }

    boolean mayBeNoisyEvent(String text) {
        return noisyAnchors.stream().anyMatch(text::contains);
    }

    Prefilter prefilter() {
        return prefilter;
    }

    List<Matcher> matchers(LineRole role) {
        return roles.getOrDefault(role, List.of());
    }

    List<Spelling> spellings(Event.Trigger damage) {
        return onDamage.getOrDefault(damage, List.of());
    }

    /** The spellings that could match the message, in the order of their packs. */
    List<Spelling> candidates(Message message) {
        BitSet found = new BitSet();
        for (Atom atom : message.atoms()) {
            BitSet anchored = spellingsByAnchor.get(atom.text());
            if (anchored != null) {
                found.or(anchored);
            }
        }
        return found.isEmpty()
                ? List.of()
                : found.stream().mapToObj(spellings::get).toList();
    }

    /** Whether the message would be the same events with any other digits in its numbers. */
    boolean ignoresDigitsOf(Message message) {
        return anchorsOfDigitPatterns.stream().noneMatch(anchor -> Character.isDigit(anchor.charAt(0)))
                && message.atoms().stream().noneMatch(atom -> anchorsOfDigitPatterns.contains(atom.text()));
    }
}
