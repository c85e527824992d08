package dev.bootsoak.cli;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.report.Report;
import dev.bootsoak.report.SoakReport;
import dev.bootsoak.rules.Verdict;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** What {@code scripts/soak-report} runs. */
@Command(
        name = "soak-report",
        hidden = true,
        description = "Stand in for soak-report.py.",
        exitCodeList = {"0:a fixed cost", "1:a failure, a leak or an inconclusive soak", ExitCode.COULD_NOT_RUN_HELP})
final class SoakReportCommand implements Callable<Integer> {
    private static final String PACK = "soak-report";

    private final Console console;

    @Parameters(paramLabel = "LOG", arity = "1..*", description = Logs.HELP)
    private List<String> logs = new ArrayList<>();

    @Mixin
    private PackOptions options = new PackOptions();

    SoakReportCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Report report = new Bootsoak(options.loadWith(List.of(PACK)), List.of()).compare(Logs.named(logs, console));
        new Output().write(console, SoakReport.render(report));
        return report.verdict() == Verdict.PASS ? ExitCode.PASS : ExitCode.FAIL;
    }
}
