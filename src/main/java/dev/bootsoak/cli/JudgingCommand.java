package dev.bootsoak.cli;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.report.GateReport;
import dev.bootsoak.report.JsonReport;
import dev.bootsoak.report.Report;
import dev.bootsoak.report.TextReport;
import dev.bootsoak.rules.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** What the commands that end in a report share. */
abstract class JudgingCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "LOG", arity = "1..*", description = Logs.HELP)
    private List<String> logs = new ArrayList<>();

    @Mixin
    private PackOptions packs = new PackOptions();

    @Option(names = "--format", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: text.")
    private Format format = Format.TEXT;

    @Mixin
    private Output output = new Output();

    JudgingCommand(Console console) {
        this.console = console;
    }

    abstract Report judge(Bootsoak bootsoak, List<LogSource> sources);

    @Override
    public Integer call() {
        Setup setup = packs.load();
        List<LogSource> sources = Logs.named(logs, console);
        output.checkIsNoInput(setup, sources);
        Report report = judge(new Bootsoak(setup), sources);
        output.write(
                console,
                switch (format) {
                    case TEXT -> TextReport.render(report, output.wantsColour(console));
                    case JSON -> JsonReport.render(report);
                    case GATE -> GateReport.render(report);
                });
        return ExitCode.of(report.verdict());
    }
}
