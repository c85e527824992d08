package dev.bootsoak.cli;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.rules.Setup;
import java.util.List;
import picocli.CommandLine.Command;

@Command(name = "compare", description = "Judge each boot, then tell a fixed cost from a leak.")
final class CompareCommand extends JudgingCommand {
    CompareCommand(Console console) {
        super(console);
    }

    @Override
    int judge(Bootsoak bootsoak, Setup setup, List<LogSource> sources) {
        return deliver(bootsoak.compare(sources));
    }
}
