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
    private static final int MOST_EVIDENCE = 4;

    /** A gate's summary joins tokens with commas, and scripts split it at spaces. */
    private static final Pattern TOKEN_BREAKS = Pattern.compile("[\\s,]+");

    private static final Pattern AFTER_STEM = Pattern.compile("[^\\w-].*");

    /** The findings of one rule, and how many failures there was no room for. */
    record Written(Rule rule, List<Finding> findings, long omitted) {}

    private final Boot boot;
    private final Catalog catalog;
    private final Evaluator evaluator;

    FindingWriter(Boot boot, Catalog catalog, Evaluator evaluator) {
        this.boot = boot;
        this.catalog = catalog;
        this.evaluator = evaluator;
    }

    Written write(Trial.Ruling ruling) {
        Map<String, List<Miss>> byToken = new LinkedHashMap<>();
        long omitted = 0;
        for (Miss miss : ruling.failures()) {
            String token = evaluator.render(
                    miss.check().token(),
                    miss.turn().focus(),
                    text -> TOKEN_BREAKS.matcher(text).replaceAll("_"));
            if (byToken.size() < MOST_FINDINGS_A_RULE || byToken.containsKey(token)) {
                byToken.computeIfAbsent(token, any -> new ArrayList<>()).add(miss);
            } else {
                omitted += times(miss);
            }
        }
        List<Finding> findings = new ArrayList<>();
        byToken.forEach((token, misses) -> findings.add(finding(ruling.rule(), token, misses)));
        return new Written(ruling.rule(), findings, omitted);
    }

    static Doubt doubt(String subject, Result unknown) {
        Evidence evidence =
                spots(unknown.clues()).findFirst().map(FindingWriter::read).orElse(null);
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
                evidence(misses),
                notes(List.copyOf(byCheck.values())));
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
        return lines(miss).findFirst().orElse(null);
    }

    /** A check of one occurrence is about that line, and a check of one key falls back on the line that named it. */
    private static Stream<Spot> lines(Miss miss) {
        Row origin = miss.turn().origin();
        Stream<Spot> own = origin == null ? Stream.of() : Stream.of(origin.first());
        Stream<Spot> read = spots(miss.result().clues());
        return miss.turn().focus().row() != null ? Stream.concat(own, read) : Stream.concat(read, own);
    }

    private static Stream<Spot> spots(List<Clue> clues) {
        return clues.stream().flatMap(clue -> {
            if (clue instanceof Clue.Unreadable unreadable) {
                return Stream.of(unreadable.spot());
            }
            return clue instanceof Clue.Read read ? Stream.of(read.spot()) : Stream.of();
        });
    }

    private List<Evidence> evidence(List<Miss> misses) {
        Map<Long, Spot> byLine = new LinkedHashMap<>();
        misses.stream()
                .limit(MOST_EVIDENCE)
                .flatMap(FindingWriter::lines)
                .forEach(spot -> byLine.putIfAbsent(spot.index(), spot));
        List<Evidence> evidence = new ArrayList<>(byLine.values().stream()
                .limit(MOST_EVIDENCE)
                .sorted()
                .map(FindingWriter::read)
                .toList());
        Spot last = boot.lastLine();
        if (last != null && misses.get(0).result().clues().stream().anyMatch(Clue.Missing.class::isInstance)) {
            evidence.add(new Evidence(Evidence.Role.LAST_LINE, last.line(), last.text()));
        }
        return List.copyOf(evidence);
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

    private static Evidence read(Spot spot) {
        return new Evidence(Evidence.Role.READ, spot.line(), spot.text());
    }
}
