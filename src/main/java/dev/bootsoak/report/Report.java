package dev.bootsoak.report;

import dev.bootsoak.growth.Comparison;
import dev.bootsoak.receipt.Verification;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Outcome;
import dev.bootsoak.rules.Verdict;
import dev.bootsoak.triage.KnownIssue;
import dev.bootsoak.triage.Triage;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The result of one run: each boot in argument order, and the comparisons or triage if they were asked for. */
public record Report(
        List<BootResult> boots,
        List<Comparison> comparisons,
        List<KnownIssue.Stale> staleIssues,
        @Nullable Triage triage,
        List<Verification> receipts,
        List<String> notes) {

    public Report(List<BootResult> boots, List<Comparison> comparisons) {
        this(boots, comparisons, List.of(), null, List.of(), List.of());
    }

    /** The notes, and the unverified receipts of red boots, whose doubts are not shown. */
    List<String> remarks() {
        Set<String> red = boots.stream()
                .filter(boot -> boot.verdict() == Verdict.FAIL)
                .map(BootResult::log)
                .collect(Collectors.toSet());
        Stream<String> unverified = receipts.stream()
                .flatMap(each -> each instanceof Verification.Unverified bad && red.contains(bad.log())
                        ? Stream.of(bad.log() + ": " + bad.describe())
                        : Stream.of());
        return Stream.concat(unverified, notes.stream()).toList();
    }

    /** The boots whose findings are shown: all, unless triage shows one for each cause. */
    List<BootResult> bootsInFull() {
        return boots.stream()
                .filter(boot -> triage == null || triage.showsInFull(boot))
                .toList();
    }

    /** A sentence that names the packs and says how many rules did not apply, or nothing if no pack did. */
    String ruleCounts() {
        List<String> packs =
                boots.stream().flatMap(boot -> boot.packs().stream()).distinct().toList();
        if (packs.isEmpty()) {
            return "";
        }
        return (packs.size() == 1 ? "Pack " : "Packs ") + String.join(", ", packs) + ". Rules"
                + (boots.size() > 1 ? " over " + boots.size() + " boots: " : ": ")
                + count(Outcome.PASSED) + " passed, "
                + (count(Outcome.FAILED) > 0 ? count(Outcome.FAILED) + " failed, " : "")
                + (count(Outcome.UNKNOWN) > 0 ? count(Outcome.UNKNOWN) + " could not tell, " : "")
                + count(Outcome.NOT_APPLICABLE) + " did not apply.";
    }

    private long count(Outcome outcome) {
        return boots.stream().mapToLong(boot -> boot.count(outcome)).sum();
    }

    /** The worst verdict of all. With no boot, nothing was shown. */
    public Verdict verdict() {
        return Stream.concat(
                        boots.stream().map(BootResult::verdict),
                        comparisons.stream()
                                .map(comparison -> comparison.verdict().asVerdict()))
                .reduce(boots.isEmpty() ? Verdict.INCONCLUSIVE : Verdict.PASS, Verdict::worse);
    }

    /** The token of every finding and leak, each once, causes first. */
    public List<String> tokens() {
        return Stream.concat(
                        boots.stream().flatMap(boot -> boot.tokens().stream()),
                        comparisons.stream().map(Comparison::token).filter(Objects::nonNull))
                .distinct()
                .toList();
    }
}
