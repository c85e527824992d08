package dev.bootsoak.cli;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.report.Report;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "compare", description = "Judge each boot, then tell a fixed cost from a leak.")
final class CompareCommand extends JudgingCommand {
    CompareCommand(Console console) {
        super(console);
    }

    @Override
    Report judge(Bootsoak bootsoak, List<LogSource> sources) {
        return bootsoak.compare(sources);
    }
}
