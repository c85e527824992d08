package dev.bootsoak.triage;

import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Verdict;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.hipparchus.distribution.continuous.BetaDistribution;

/**
 * The red boots that share a root cause.
 *
 * @param decided all boots that passed or failed; an inconclusive one is neither
 * @param low the lower end of the exact (Clopper-Pearson) 95% interval of the rate
 */
public record Group(String cause, int count, int decided, double low, double high, BootResult example) {
    private static final double TAIL = 0.025;

    /** The most frequent cause first. */
    static List<Group> of(List<BootResult> boots) {
        int decided = (int) boots.stream()
                .filter(boot -> boot.verdict() != Verdict.INCONCLUSIVE)
                .count();
        return boots.stream()
                .filter(boot -> boot.verdict() == Verdict.FAIL)
                .collect(Collectors.groupingBy(
                        boot -> boot.findings().get(0).rule(), LinkedHashMap::new, Collectors.toList()))
                .entrySet()
                .stream()
                .map(cause -> of(cause.getKey(), cause.getValue(), decided))
                .sorted(Comparator.comparingInt(Group::count).reversed())
                .toList();
    }

    private static Group of(String cause, List<BootResult> red, int decided) {
        int count = red.size();
        double low = new BetaDistribution(count, decided - count + 1).inverseCumulativeProbability(TAIL);
        double high = count == decided
                ? 1
                : new BetaDistribution(count + 1, decided - count).inverseCumulativeProbability(1 - TAIL);
        return new Group(cause, count, decided, low, high, red.get(0));
    }

    public double rate() {
        return (double) count / decided;
    }
}
