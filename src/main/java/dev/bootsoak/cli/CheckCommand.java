package dev.bootsoak.cli;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.report.Report;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "check", description = "Judge each boot.")
final class CheckCommand extends JudgingCommand {
    CheckCommand(Console console) {
        super(console);
    }

    @Override
    Report judge(Bootsoak bootsoak, List<LogSource> sources) {
        return bootsoak.check(sources);
    }
}
