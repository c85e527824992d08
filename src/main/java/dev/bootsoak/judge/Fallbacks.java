package dev.bootsoak.judge;

import dev.bootsoak.judge.FindingWriter.RuleFindings;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.rules.Evidence;
import dev.bootsoak.rules.Finding;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** A fallback pack knows only common words for trouble, so it adds nothing about a line that another pack explains. */
final class Fallbacks {
    private Fallbacks() {}

    static List<RuleFindings> withoutRepeats(List<RuleFindings> failed, List<Pack> packs) {
        List<String> fallbacks = packs.stream()
                .filter(pack -> pack.dialect().isFallback())
                .map(Pack::name)
                .toList();
        if (fallbacks.isEmpty()) {
            return failed;
        }
        Set<Long> explained = failed.stream()
                .flatMap(failure -> failure.findings().stream())
                .filter(finding -> !fallbacks.contains(finding.pack()))
                .flatMap(finding -> finding.evidence().stream())
                .map(Evidence::line)
                .collect(Collectors.toSet());
        List<RuleFindings> kept = new ArrayList<>();
        for (RuleFindings failure : failed) {
            List<Finding> news = failure.findings().stream()
                    .filter(finding -> !fallbacks.contains(finding.pack()) || !explained.contains(finding.line()))
                    .toList();
            if (!news.isEmpty()) {
                kept.add(new RuleFindings(failure.rule(), news, failure.omitted()));
            }
        }
        return kept;
    }
}
