package dev.bootsoak.report;

import dev.bootsoak.growth.Comparison;
import dev.bootsoak.rules.Doubt;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines that a boot gate's scripts grep for. */
public final class GateReport {
    private GateReport() {}

    public static String render(Report report) {
        String reason = switch (report.verdict()) {
            case PASS -> "log_verified";
            case FAIL -> "invariant_failed:" + String.join(",", report.tokens());
            case INCONCLUSIVE -> "inconclusive:" + asToken(firstDoubt(report));
        };
        return "status=" + report.verdict().label() + "\nreason=" + Printable.of(reason) + "\n"
                + optional(
                        "waived",
                        report.boots().stream()
                                .flatMap(boot -> boot.waived().stream())
                                .map(waiver -> waiver.finding().token()))
                + optional(
                        "stale_known_issues",
                        report.staleIssues().stream()
                                .map(stale -> stale.issue().number() + (stale.expired() ? ":expired" : ":unmatched")));
    }

    private static String optional(String key, Stream<String> values) {
        String joined = values.distinct().collect(Collectors.joining(","));
        return joined.isEmpty() ? "" : key + "=" + Printable.of(joined) + "\n";
    }

    private static String firstDoubt(Report report) {
        return Stream.concat(
                        report.boots().stream()
                                .flatMap(boot -> boot.doubts().stream())
                                .map(Doubt::why),
                        report.comparisons().stream()
                                .filter(comparison -> comparison.verdict() == Comparison.Kind.INCONCLUSIVE)
                                .map(Comparison::headline))
                .findFirst()
                .orElse("no boot");
    }

    /** Keeps the reason and leaves out the advice that follows it. */
    private static String asToken(String why) {
        return why.replaceFirst("( \\(|;).*", "")
                .toLowerCase(Locale.ROOT)
                .replaceAll("\\W+", " ")
                .strip()
                .replace(' ', '_');
    }
}
