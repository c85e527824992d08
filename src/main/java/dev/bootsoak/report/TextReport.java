package dev.bootsoak.report;

import dev.bootsoak.growth.Comparison;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Doubt;
import dev.bootsoak.rules.Evidence;
import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Outcome;
import dev.bootsoak.rules.Verdict;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** The report for a person: what to act on first, then the comparison, then each boot in a line. */
public final class TextReport {
    private static final int INDENT = 2;
    private static final int MOST_SUBJECTS = 4;
    private static final int MOST_FRAMES_SHOWN = 10;
    private static final int MOST_GREEN_BOOTS_LISTED = 20;

    private final Report report;
    private final BootNames names;
    private final Page page;

    /** Advice is given once, however many boots need it. */
    private final Set<String> advised = new HashSet<>();

    private TextReport(Report report, boolean colour) {
        this.report = report;
        this.names = new BootNames(report.boots());
        this.page = new Page(colour);
    }

    public static String render(Report report, boolean colour) {
        return new TextReport(report, colour).render();
    }

    private String render() {
        boots(Verdict.FAIL).forEach(this::findings);
        comparisons(Verdict.FAIL);
        boots(Verdict.INCONCLUSIVE).forEach(this::doubts);
        comparisons(Verdict.INCONCLUSIVE);
        comparisons(Verdict.PASS);
        if (report.verdict() == Verdict.PASS && report.comparisons().isEmpty()) {
            int count = report.boots().size();
            heading(Verdict.PASS, count == 1 ? "the boot is sound" : "all " + count + " boots are sound");
        }
        summary();
        return page.toString();
    }

    private List<BootResult> boots(Verdict verdict) {
        return report.boots().stream().filter(boot -> boot.verdict() == verdict).toList();
    }

    private void heading(Verdict verdict, String text) {
        page.gap();
        page.line(0, verdict, verdict.name(), text);
    }

    private void findings(BootResult boot) {
        boolean underCause = false;
        for (Finding finding :
                boot.findings().stream().filter(each -> !followsFromLeak(each)).toList()) {
            if (finding.causedBy() == null) {
                cause(boot, finding);
            } else {
                if (!underCause) {
                    page.line(INDENT, "This explains:");
                }
                page.line(2 * INDENT, token(finding) + (finding.line() == null ? "" : " on line " + finding.line()));
            }
            underCause = finding.causedBy() != null;
        }
        if (boot.omitted() > 0) {
            page.line(INDENT, boot.omitted() + " more failures in this boot are not shown.");
        }
    }

    private boolean followsFromLeak(Finding finding) {
        return report.comparisons().stream().anyMatch(comparison -> explains(comparison, finding));
    }

    private static boolean explains(Comparison comparison, Finding finding) {
        return comparison.explains().contains(Objects.requireNonNullElse(finding.causedBy(), finding.rule()));
    }

    private void cause(BootResult boot, Finding finding) {
        heading(Verdict.FAIL, names.at(boot, finding.line()) + ": " + token(finding));
        page.paragraph(INDENT, finding.message());
        finding.notes().forEach(note -> page.paragraph(INDENT, "- " + note));
        evidence(finding.evidence());
        advise(finding.fix());
    }

    private void advise(String fix) {
        if (!fix.isEmpty() && advised.add(fix)) {
            page.paragraph(INDENT, "What to do: " + fix);
        }
    }

    private static String token(Finding finding) {
        return finding.token() + (finding.count() > 1 ? " (" + finding.count() + " times)" : "");
    }

    private void evidence(List<Evidence> lines) {
        int width = lines.stream()
                .mapToInt(line -> Long.toString(line.line()).length())
                .max()
                .orElse(0);
        Map<Evidence.Role, List<Evidence>> byRole =
                lines.stream().collect(Collectors.groupingBy(Evidence::role, TreeMap::new, Collectors.toList()));
        byRole.forEach((role, group) -> {
            caption(role).ifPresent(caption -> page.line(INDENT, caption));
            group.stream()
                    .limit(MOST_FRAMES_SHOWN)
                    .forEach(line -> page.line(
                            2 * INDENT, String.format(Locale.ROOT, "%" + width + "d | %s", line.line(), line.text())));
            if (group.size() > MOST_FRAMES_SHOWN) {
                page.line(2 * INDENT, "and " + (group.size() - MOST_FRAMES_SHOWN) + " more");
            }
        });
    }

    private static Optional<String> caption(Evidence.Role role) {
        return switch (role) {
            case READ -> Optional.empty();
            case TRACE -> Optional.of("Call trace:");
            case NEAR_MISS -> Optional.of("The nearest miss:");
            case LAST_LINE -> Optional.of("The last thing that the boot printed:");
        };
    }

    /** Several rules often stumble over one value, so each reason is given once. */
    private void doubts(BootResult boot) {
        boolean aboutLog = boot.doubts().get(0).subject().equals(Doubt.LOG);
        Map<String, List<Doubt>> byReason = (aboutLog ? boot.doubts().subList(0, 1) : boot.doubts())
                .stream().collect(Collectors.groupingBy(Doubt::why, LinkedHashMap::new, Collectors.toList()));
        byReason.forEach((why, doubts) -> {
            Evidence evidence = doubts.get(0).evidence();
            heading(Verdict.INCONCLUSIVE, names.at(boot, evidence == null ? null : evidence.line()) + ": " + why);
            evidence(evidence == null ? List.of() : List.of(evidence));
            if (!aboutLog) {
                String some =
                        doubts.stream().limit(MOST_SUBJECTS).map(Doubt::subject).collect(Collectors.joining(", "));
                int more = doubts.size() - MOST_SUBJECTS;
                page.paragraph(INDENT, "Left unknown: " + some + (more > 0 ? " and " + more + " more" : ""));
            }
        });
    }

    private void comparisons(Verdict verdict) {
        for (Comparison comparison : report.comparisons()) {
            if (comparison.verdict().asVerdict() != verdict) {
                continue;
            }
            String text = comparison.headline() + (comparison.token() == null ? "" : ": " + comparison.token());
            if (verdict == report.verdict()) {
                heading(verdict, text);
            } else {
                // A red report must hold no line that starts with PASS.
                page.gap();
                page.line(0, (verdict == Verdict.PASS ? "Comparison: " : "Comparison inconclusive: ") + text);
            }
            page.paragraph(INDENT, String.join(" ", comparison.details()));
            Comparison.NextStep next = comparison.next();
            if (next != null) {
                page.paragraph(INDENT, "Next: " + next.advice());
            }
            advise(comparison.fix());
            symptoms(comparison);
        }
    }

    private void symptoms(Comparison leak) {
        List<String> symptoms = report.boots().stream()
                .flatMap(boot -> boot.findings().stream()
                        .filter(finding -> explains(leak, finding))
                        .map(finding -> names.at(boot, finding.line()) + ": " + token(finding)))
                .toList();
        if (!symptoms.isEmpty()) {
            page.line(INDENT, "This explains:");
            symptoms.forEach(symptom -> page.line(2 * INDENT, symptom));
        }
    }

    private void summary() {
        int green = boots(Verdict.PASS).size();
        List<BootResult> listed = report.boots().stream()
                .filter(boot -> green <= MOST_GREEN_BOOTS_LISTED || boot.verdict() != Verdict.PASS)
                .toList();
        int verdictWidth = listed.stream()
                .map(boot -> boot.verdict().label().length())
                .max(Comparator.naturalOrder())
                .orElse(0);
        int nameWidth = listed.stream()
                .map(boot -> names.of(boot).length())
                .max(Comparator.naturalOrder())
                .orElse(0);
        page.gap();
        for (BootResult boot : listed) {
            String row = pad(names.of(boot), nameWidth) + "  " + measures(boot);
            page.line(INDENT, boot.verdict(), pad(boot.verdict().label(), verdictWidth), row);
        }
        if (green > MOST_GREEN_BOOTS_LISTED) {
            page.line(INDENT, Verdict.PASS, Verdict.PASS.label(), green + " boots; --format json lists them");
        }
        ruleCounts();
    }

    private static String measures(BootResult boot) {
        return boot.measures().stream()
                .filter(measure -> !measure.optional() || measure.isKnown())
                .map(measure -> measure.name() + "=" + measure.showOr("unknown"))
                .collect(Collectors.joining(" "));
    }

    private void ruleCounts() {
        List<String> packs = report.boots().stream()
                .flatMap(boot -> boot.packs().stream())
                .distinct()
                .toList();
        if (packs.isEmpty()) {
            return;
        }
        page.paragraph(
                INDENT,
                (packs.size() == 1 ? "Pack " : "Packs ") + String.join(", ", packs) + ". Rules"
                        + (report.boots().size() > 1 ? " over " + report.boots().size() + " boots: " : ": ")
                        + count(Outcome.PASSED) + " passed, "
                        + (count(Outcome.FAILED) > 0 ? count(Outcome.FAILED) + " failed, " : "")
                        + (count(Outcome.UNKNOWN) > 0 ? count(Outcome.UNKNOWN) + " could not tell, " : "")
                        + count(Outcome.NOT_APPLICABLE) + " did not apply.");
    }

    private long count(Outcome outcome) {
        return report.boots().stream().mapToLong(boot -> boot.count(outcome)).sum();
    }

    private static String pad(String text, int width) {
        return text + " ".repeat(width - text.length());
    }
}
