package dev.bootsoak.report;

import dev.bootsoak.growth.Comparison;
import dev.bootsoak.leaks.CounterResult;
import dev.bootsoak.leaks.RunResult;
import dev.bootsoak.rules.Doubt;
import dev.bootsoak.rules.Verdict;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The lines that a boot gate's scripts grep for. */
public final class GateReport {
    private GateReport() {}

    public static String render(Report report) {
        String reason = switch (report.verdict()) {
            case PASS -> "log_verified";
            case FAIL -> "invariant_failed:" + String.join(",", report.tokens());
            case INCONCLUSIVE -> "inconclusive:" + firstDoubt(report);
        };
        return "status=" + report.verdict().label() + "\nreason=" + Printable.of(reason) + "\n"
                + optional(
                        "baseline",
                        Stream.ofNullable(report.baseline())
                                .map(baseline -> baseline.verdict().label()))
                + optional(
                        "waived",
                        Stream.concat(
                                report.boots().stream()
                                        .flatMap(boot -> boot.waived().stream())
                                        .map(waiver -> waiver.finding().token()),
                                report.sampled().stream()
                                        .flatMap(run -> run.counters().stream())
                                        .filter(counter -> counter.waiver() != null && !counter.isExplained())
                                        .map(CounterResult::token)))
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
        return Stream.of(
                        report.sampled().stream()
                                .filter(RunResult::isTooShort)
                                .map(run -> run.samples() == 0 ? "no_samples" : "too_few_samples"),
                        report.boots().stream()
                                .flatMap(boot -> boot.doubts().stream())
                                .map(Doubt::code),
                        report.comparisons().stream()
                                .filter(comparison -> comparison.verdict() == Comparison.Kind.INCONCLUSIVE)
                                .map(Comparison::code),
                        report.sampled().stream()
                                .filter(run -> run.verdict() == Verdict.INCONCLUSIVE)
                                .map(run -> "a_counter_may_still_be_growing"),
                        Stream.ofNullable(report.baseline()).map(baseline -> "no_verdict_against_the_baseline"))
                .flatMap(codes -> codes)
                .findFirst()
                .orElse("no_boot");
    }
}
