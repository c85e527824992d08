package dev.bootsoak.cli;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.judge.Judge;
import dev.bootsoak.report.Coverage;
import dev.bootsoak.rules.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "coverage",
        description = "Show how often each rule passed, failed, could not tell and did not apply.",
        exitCodeList = {"0:done", ExitCode.COULD_NOT_RUN_HELP})
final class CoverageCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "LOG", arity = "1..*", description = Logs.HELP)
    private List<String> logs = new ArrayList<>();

    @Mixin
    private PackOptions packs = new PackOptions();

    @Mixin
    private ListingOptions listing = new ListingOptions();

    CoverageCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Setup setup = packs.load();
        List<LogSource> sources = Logs.named(logs, console);
        listing.output().checkIsNoInput(setup, sources);
        Coverage coverage = new Coverage(Judge.forCheck(setup).loaded(), new Bootsoak(setup, List.of()).check(sources));
        listing.write(console, coverage::text, coverage::json);
        return ExitCode.PASS;
    }
}
