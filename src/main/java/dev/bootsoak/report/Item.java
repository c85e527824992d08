package dev.bootsoak.report;

import dev.bootsoak.growth.Comparison;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Doubt;
import dev.bootsoak.rules.Evidence;
import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One result, as the CI formats list them.
 *
 * @param boot null for a result about the whole run
 * @param body printable lines
 */
record Item(
        Status status, @Nullable BootResult boot, @Nullable Long line, String title, String summary, String body) {
    enum Status {
        FAILED,
        /** A failure that follows from the one before it. */
        SYMPTOM,
        INCONCLUSIVE,
        /** An accepted finding, or an entry that accepts none. */
        KNOWN,
        PASSED
    }

    /** A paragraph, or some lines of a log. */
    record Passage(boolean isLog, String text) {}

    /** The body, for a format that sets prose and log lines differently. Log lines are the indented or marked ones. */
    List<Passage> passages() {
        List<Passage> passages = new ArrayList<>();
        for (String row : body.lines().filter(each -> !each.isBlank()).toList()) {
            boolean isLog = row.startsWith(" ") || row.startsWith(">");
            int last = passages.size() - 1;
            if (isLog && last >= 0 && passages.get(last).isLog) {
                passages.set(last, new Passage(true, passages.get(last).text + "\n" + row));
            } else {
                passages.add(new Passage(isLog, row));
            }
        }
        return passages;
    }

    /** At least one item. */
    static List<Item> of(BootResult boot, boolean withCourse) {
        List<Item> items = new ArrayList<>();
        for (Finding finding : boot.findings()) {
            String course = withCourse && items.isEmpty()
                    ? "\n" + Page.plain(page -> TriageText.course(page, boot.course()))
                    : "";
            Status status = finding.causedBy() == null ? Status.FAILED : Status.SYMPTOM;
            items.add(new Item(
                    status,
                    boot,
                    finding.line(),
                    finding.token(),
                    finding.message(),
                    (FindingText.whole(finding) + times(finding) + course).stripTrailing()));
        }
        if (boot.omitted() > 0) {
            items.add(plain(
                    Status.KNOWN, boot, "omitted", boot.omitted() + " more failures in this boot are not shown."));
        }
        if (boot.verdict() == Verdict.INCONCLUSIVE) {
            items.add(inconclusive(boot));
        } else if (boot.verdict() == Verdict.PASS) {
            items.add(plain(
                    Status.PASSED, boot, "boot is sound", ("The boot passed. " + TextReport.measures(boot)).strip()));
        }
        boot.waived().forEach(waiver -> {
            String accepted = "Known issue: " + FindingText.waiver(waiver);
            Finding finding = waiver.finding();
            items.add(new Item(
                    Status.KNOWN,
                    boot,
                    finding.line(),
                    finding.token(),
                    accepted,
                    Printable.line(accepted) + "\n" + FindingText.whole(finding)));
        });
        return items;
    }

    /** What a reader must see of the boots. A known issue is shown even in a boot that triage leaves to its example. */
    static List<Item> needingAttention(Report report) {
        Set<BootResult> inFull = Collections.newSetFromMap(new IdentityHashMap<>());
        inFull.addAll(report.bootsInFull());
        return report.boots().stream()
                .flatMap(boot -> of(boot, report.triage() != null).stream())
                .filter(item ->
                        item.status == Status.KNOWN || (item.status != Status.PASSED && inFull.contains(item.boot)))
                .toList();
    }

    /** The comparisons, the known issues that had no effect, and the remarks. */
    static List<Item> aboutTheRun(Report report) {
        return Stream.of(
                        report.comparisons().stream().map(Item::of),
                        report.staleIssues().stream()
                                .map(stale -> plain(Status.KNOWN, null, "stale known issue", stale.describe())),
                        report.remarks().stream().map(remark -> plain(Status.KNOWN, null, "note", remark)))
                .flatMap(items -> items)
                .toList();
    }

    private static Item of(Comparison comparison) {
        Status status = switch (comparison.verdict()) {
            case FIXED_COST -> Status.PASSED;
            case LEAK -> Status.FAILED;
            case INCONCLUSIVE -> Status.INCONCLUSIVE;
        };
        String title =
                comparison.token() != null ? comparison.token() : comparison.measure() + " over " + comparison.work();
        return new Item(status, null, null, title, comparison.headline(), Page.plain(page -> {
            page.paragraph(FindingText.INDENT, comparison.reason());
            FindingText.advice(page, comparison.fix());
        }));
    }

    private static Item inconclusive(BootResult boot) {
        Doubt first = boot.doubts().get(0);
        Evidence evidence = first.evidence();
        return new Item(
                Status.INCONCLUSIVE,
                boot,
                evidence == null ? null : evidence.line(),
                "inconclusive",
                first.why(),
                Page.plain(page -> {
                    boot.doubts().stream()
                            .map(Doubt::why)
                            .distinct()
                            .forEach(why -> page.paragraph(FindingText.INDENT, why));
                    FindingText.evidence(page, Stream.ofNullable(evidence).toList());
                }));
    }

    private static Item plain(Status status, @Nullable BootResult boot, String title, String text) {
        return new Item(status, boot, null, title, text, Printable.line(text));
    }

    private static String times(Finding finding) {
        return finding.count() > 1 ? "\nIt happened " + finding.count() + " times." : "";
    }
}
