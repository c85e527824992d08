package dev.bootsoak.report;

import dev.bootsoak.growth.Comparison;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Verdict;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.stream.Collectors;

/** The lines of the script that {@code scripts/soak-report} replaces. Its pack decides which measures they show. */
public final class SoakReport {
    private static final String NO_VERDICT = "; no fixed-cost-versus-leak verdict is possible";

    private SoakReport() {}

    public static String render(Report report) {
        List<String> lines = new ArrayList<>();
        report.boots().forEach(boot -> lines.add(boot.log() + ": " + measures(boot)));
        report.comparisons().forEach(comparison -> lines.add("comparison: " + extremes(comparison)));
        for (BootResult boot : report.boots()) {
            boot.findings().forEach(finding -> lines.add(failure(boot, finding.token() + ": " + finding.message())));
            if (boot.verdict() == Verdict.INCONCLUSIVE) {
                lines.add(failure(boot, "inconclusive: " + boot.doubts().get(0).why()));
            }
        }
        for (Comparison comparison : report.comparisons()) {
            if (comparison.verdict() != Comparison.Kind.FIXED_COST) {
                String what = comparison.token() == null ? "inconclusive" : comparison.token();
                lines.add(failure(longest(report, comparison), what + ": " + comparison.reason()));
            }
        }
        return lines.stream().map(line -> Printable.line(line) + "\n").collect(Collectors.joining());
    }

    private static String measures(BootResult boot) {
        return boot.measures().stream()
                .map(measure -> measure.name() + "=" + measure.showOr("None"))
                .collect(Collectors.joining(" "));
    }

    /** The script shows the first boot at the lowest and at the highest count. */
    private static String extremes(Comparison comparison) {
        List<Comparison.Level> levels = comparison.levels();
        if (levels.size() < 2) {
            boolean several = !levels.isEmpty() && levels.get(0).values().size() > 1;
            return (several ? "both logs ran the same round count" : "fewer than two usable logs") + NO_VERDICT;
        }
        Comparison.Level low = levels.get(0);
        Comparison.Level high = levels.get(levels.size() - 1);
        BigDecimal grew = high.values().get(0).subtract(low.values().get(0));
        return level(comparison, low) + ", " + level(comparison, high) + ", grew by " + grew.toPlainString();
    }

    private static String level(Comparison comparison, Comparison.Level level) {
        return level.work().toPlainString() + " " + comparison.work() + " " + comparison.measure() + " "
                + level.values().get(0).toPlainString();
    }

    private static BootResult longest(Report report, Comparison comparison) {
        return Collections.max(
                report.boots(),
                Comparator.comparing(boot -> boot.measure(comparison.work()).orElse(BigDecimal.ZERO)));
    }

    private static String failure(BootResult boot, String what) {
        return "FAIL: " + boot.log() + ": " + what;
    }
}
