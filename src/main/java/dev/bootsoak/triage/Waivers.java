package dev.bootsoak.triage;

import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Doubt;
import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Waiver;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Applies known issues to the boots of one run. A waiver changes no measure, so a void one stays unknown. Thread-safe. */
public final class Waivers {
    private final List<KnownIssue> issues;
    private final LocalDate today;
    private final Set<KnownIssue> used = ConcurrentHashMap.newKeySet();

    public Waivers(List<KnownIssue> issues, LocalDate today) {
        this.issues = issues;
        this.today = today;
    }

    public BootResult apply(BootResult boot) {
        List<Finding> kept = new ArrayList<>();
        List<Waiver> waived = new ArrayList<>();
        boolean causeStands = false;
        for (Finding finding : boot.findings()) {
            List<KnownIssue> matching = issues.stream()
                    .filter(issue -> !issue.isExpired(today) && issue.matches(finding))
                    .toList();
            used.addAll(matching);
            causeStands = finding.causedBy() == null ? matching.isEmpty() : causeStands;
            if (matching.isEmpty()) {
                // Accepting a cause does not accept its symptoms, which then stand alone.

                kept.add(causeStands ? finding : finding.under(null));
            } else {
                waived.add(new Waiver(
                        finding, matching.get(0).reason(), matching.get(0).expires()));
            }
        }
        List<Doubt> doubts = new ArrayList<>(boot.doubts());
        if (kept.isEmpty() && boot.omitted() > 0) {
            doubts.add(
                    0,
                    new Doubt(
                            Doubt.LOG,
                            boot.omitted() + " more failures were too many to match against the known issues",
                            null));
        }
        return boot.with(List.copyOf(kept), List.copyOf(doubts), List.copyOf(waived));
    }

    /** The entries that had no effect on any boot so far. */
    public List<KnownIssue.Stale> stale() {
        return issues.stream()
                .filter(issue -> !used.contains(issue))
                .map(issue -> new KnownIssue.Stale(issue, issue.isExpired(today)))
                .toList();
    }
}
