package dev.bootsoak.triage;

import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Verdict;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * The red boots that share a root cause. A boot with two unrelated causes is in two groups.
 *
 * @param cause as the example has it
 * @param decided all boots that passed or failed; an inconclusive one is neither
 * @param low the lower end of the exact (Clopper-Pearson) 95% interval of the rate
 */
public record Group(Finding cause, int count, int decided, double low, double high, BootResult example) {
    /** The most frequent cause first. */
    static List<Group> of(List<BootResult> boots) {
        int decided = (int) boots.stream()
                .filter(boot -> boot.verdict() != Verdict.INCONCLUSIVE)
                .count();
        Map<String, List<BootResult>> byCause = new LinkedHashMap<>();
        for (BootResult boot : boots) {
            causes(boot)
                    .keySet()
                    .forEach(cause -> byCause.computeIfAbsent(cause, any -> new ArrayList<>())
                            .add(boot));
        }
        // An interval takes a numerical search, and most groups have the same few sizes.
        Map<Integer, RateInterval> intervals = new HashMap<>();
        return byCause.entrySet().stream()
                .map(cause -> of(
                        cause.getKey(),
                        cause.getValue(),
                        decided,
                        intervals.computeIfAbsent(cause.getValue().size(), count -> RateInterval.of(count, decided))))
                .sorted(Comparator.comparingInt(Group::count).reversed())
                .toList();
    }

    /** The root causes of a boot, by their signatures. */
    static Map<String, Finding> causes(BootResult boot) {
        Map<String, Finding> causes = new LinkedHashMap<>();
        boot.findings().stream()
                .filter(finding -> finding.causedBy() == null)
                .forEach(finding -> causes.putIfAbsent(finding.rule() + " " + finding.signature(), finding));
        return causes;
    }

    private static Group of(String cause, List<BootResult> red, int decided, RateInterval rate) {
        return new Group(
                Objects.requireNonNull(causes(red.get(0)).get(cause)),
                red.size(),
                decided,
                rate.low(),
                rate.high(),
                red.get(0));
    }

    public double rate() {
        return (double) count / decided;
    }
}
