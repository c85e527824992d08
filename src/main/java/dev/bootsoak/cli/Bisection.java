package dev.bootsoak.cli;

import dev.bootsoak.growth.Comparison;
import dev.bootsoak.history.Baseline;
import dev.bootsoak.leaks.CounterResult;
import dev.bootsoak.report.Report;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Doubt;
import dev.bootsoak.rules.Verdict;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The exit codes that {@code git bisect run} understands. */
final class Bisection {
    static final String OPTION = "--bisect";
    static final int SKIP = 125;
    static final int ABORT = 128;
    private static final int MOST_NAMES = 10;

    @Option(
            names = OPTION,
            description = "Exit as 'git bisect run' wants: 0 good, 1 bad, 125 cannot tell, 128 for a usage error.")
    private boolean wanted;

    @Option(
            names = OPTION + "-on",
            paramLabel = "NAME",
            description = "The same, but only this rule, measure or counter means bad. Any other failure is skipped.")
    private @Nullable String culprit;

    /** It reads the arguments itself, because they may be what picocli refused. */
    static boolean isAskedFor(List<String> args) {
        return args.stream().takeWhile(arg -> !arg.equals("--")).anyMatch(arg -> arg.startsWith(OPTION));
    }

    boolean isOn() {
        return wanted || culprit != null;
    }

    int exitCode(Report report, Console console) {
        if (!isOn() || report.verdict() == Verdict.PASS) {
            return ExitCode.of(report.verdict());
        }
        boolean bad = culprit == null
                ? report.verdict() == Verdict.FAIL && report.boots().stream().anyMatch(Bisection::started)
                : culprits(report).anyMatch(culprit::equals);
        if (!bad && culprit != null && report.verdict() == Verdict.FAIL) {
            console.tell("bootsoak: skipped: " + culprit + " is not among "
                    + culprits(report)
                            .filter(name -> !name.contains("="))
                            .distinct()
                            .limit(MOST_NAMES)
                            .toList());
        }
        return bad ? ExitCode.FAIL : SKIP;
    }

    /** A command that failed or timed out before any pack saw a line of the guest's says nothing of the kernel. */
    private static boolean started(BootResult boot) {
        return boot.doubts().stream().noneMatch(doubt -> doubt.subject().equals(Doubt.LOG));
    }

    private static Stream<String> culprits(Report report) {
        return Stream.of(
                        report.tokens().stream()
                                .flatMap(token -> Stream.of(token, StringUtils.substringBefore(token, '='))),
                        report.boots().stream()
                                .flatMap(boot -> boot.findings().stream())
                                .flatMap(finding -> Stream.of(finding.rule(), finding.declaredAs())),
                        report.comparisons().stream()
                                .filter(comparison -> comparison.verdict() == Comparison.Kind.LEAK)
                                .map(Comparison::subject),
                        report.sampled().stream()
                                .flatMap(run -> run.counters().stream())
                                .filter(counter -> counter.verdict() == Verdict.FAIL)
                                .map(CounterResult::name),
                        Stream.ofNullable(report.baseline())
                                .flatMap(baseline -> baseline.differences().stream())
                                .filter(difference -> difference.kind() == Baseline.Kind.WORSE)
                                .map(Baseline.Difference::name))
                .flatMap(names -> names);
    }
}
