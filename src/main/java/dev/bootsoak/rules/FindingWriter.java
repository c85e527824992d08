package dev.bootsoak.rules;

import dev.bootsoak.events.Boot;
import dev.bootsoak.events.Row;
import dev.bootsoak.events.Spot;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Place;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.pack.Value;
import dev.bootsoak.rules.Trial.Miss;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Words the failures of a rule as findings, and folds those with the same token. */
final class FindingWriter {
    private static final int MOST_FINDINGS_A_RULE = 25;

    /** A gate's summary joins tokens with commas, and scripts split it at spaces. */
    private static final Pattern TOKEN_BREAKS = Pattern.compile("[\\s,]+");

    private static final Pattern AFTER_STEM = Pattern.compile("[^\\w-].*");

    /** The findings of one rule, and how many failures there was no room for. */
    record Written(Rule rule, List<Finding> findings, long omitted) {}

    private record Fold(String token, String detail) {}

    private final Boot boot;
    private final Catalog catalog;
    private final Evaluator evaluator;
    private final Witness witness;

    FindingWriter(Boot boot, Catalog catalog, Evaluator evaluator) {
        this.boot = boot;
        this.catalog = catalog;
        this.evaluator = evaluator;
        this.witness = new Witness(boot);
    }

    Written write(Trial.Ruling ruling) {
        Map<Fold, List<Miss>> folded = new LinkedHashMap<>();
        long omitted = 0;
        for (Miss miss : ruling.failures()) {
            String token = evaluator.render(
                    miss.check().token(),
                    miss.turn().focus(),
                    text -> TOKEN_BREAKS.matcher(text).replaceAll("_"));
            Fold fold = new Fold(
                    token, evaluator.render(miss.check().fold(), miss.turn().focus(), text -> text));
            if (folded.size() < MOST_FINDINGS_A_RULE || folded.containsKey(fold)) {
                folded.computeIfAbsent(fold, any -> new ArrayList<>()).add(miss);
            } else {
                omitted += times(miss);
            }
        }
        List<Finding> findings = new ArrayList<>();
        folded.forEach((fold, misses) -> findings.add(finding(ruling.rule(), fold.token, misses)));
        findings.sort(Comparator.comparing(Finding::line, Comparator.nullsLast(Comparator.naturalOrder())));
        return new Written(ruling.rule(), findings, omitted);
    }

    /** An inconclusive rule gives a reason for each turn. Any other has only stumbled, and its first reason is enough. */
    static List<Doubt> doubts(Trial.Ruling ruling) {
        if (ruling.undecided().isEmpty()) {
            return List.of();
        }
        Rule rule = ruling.rule();
        return ruling.undecided().stream()
                .limit(rule.severity() == Rule.Severity.INCONCLUSIVE ? MOST_FINDINGS_A_RULE : 1)
                .map(miss -> doubt(rule.name().local(), miss.result()))
                .distinct()
                .toList();
    }

    static Doubt doubt(String subject, Result unknown) {
        Evidence evidence = Witness.spots(unknown.clues())
                .findFirst()
                .map(spot -> Witness.as(Evidence.Role.READ, spot))
                .orElse(null);
        return new Doubt(subject, ((Value.Unknown) unknown.value()).why(), evidence);
    }

    private Finding finding(Rule rule, String token, List<Miss> misses) {
        Miss first = misses.get(0);
        String name = rule.name().local();
        Spot spot = spot(first);
        // Two checks often see one defect from two sides, so their counts do not add up.
        Map<Place, List<Miss>> byCheck = misses.stream()
                .collect(Collectors.groupingBy(miss -> miss.check().place(), LinkedHashMap::new, Collectors.toList()));
        return new Finding(
                token.startsWith(name) ? name : AFTER_STEM.matcher(token).replaceFirst(""),
                name,
                rule.name().pack(),
                token,
                spot == null ? null : spot.line(),
                message(first),
                rule.fix(),
                Collections.max(
                        byCheck.values().stream().map(FindingWriter::times).toList()),
                null,
                witness.evidence(misses),
                notes(List.copyOf(byCheck.values())),
                variants(misses));
    }

    private List<String> variants(List<Miss> misses) {
        Stream<String> lines = misses.get(0).result().clues().stream()
                .flatMap(clue -> clue instanceof Clue.Several several ? several.texts().stream() : Stream.of());
        return Stream.concat(lines, misses.stream().map(this::message).distinct())
                .limit(Finding.MOST_VARIANTS + 1)
                .toList();
    }

    private String message(Miss miss) {
        return evaluator.render(miss.check().message(), miss.turn().focus(), text -> text);
    }

    private static long times(List<Miss> misses) {
        return misses.stream().mapToLong(FindingWriter::times).sum();
    }

    private static long times(Miss miss) {
        Row row = miss.turn().focus().row();
        return row == null ? 1 : row.count();
    }

    private @Nullable Spot spot(Miss miss) {
        Name at = miss.check().at();
        if (at != null && boot.has(at)) {
            return boot.tally(at).rows().get(0).first();
        }
        return Witness.lines(miss).findFirst().orElse(null);
    }

    private List<String> notes(List<List<Miss>> byCheck) {
        List<String> notes = new ArrayList<>();
        byCheck.stream().skip(1).forEach(misses -> notes.add(message(misses.get(0))));
        for (Clue clue : byCheck.get(0).get(0).result().clues()) {
            if (clue instanceof Clue.Missing missing) {
                notes.add(catalog.describeAbsence(missing.event()));
            } else if (clue instanceof Clue.Unreadable unreadable) {
                notes.add("line " + unreadable.spot().line() + ": " + unreadable.why());
            }
        }
        return List.copyOf(notes);
    }
}
