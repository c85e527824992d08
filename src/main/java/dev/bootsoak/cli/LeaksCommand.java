package dev.bootsoak.cli;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.rules.Setup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "leaks",
        description = "Judge each boot, then say which of the counters in its samples leak, and where.")
final class LeaksCommand extends JudgingCommand {
    @Option(
            names = "--used",
            paramLabel = "PATTERN",
            description =
                    "Also read this line as a counter that rises in a leak, as in 'inodes: {value}'. It may have {rounds} and {name:word}; repeatable.")
    private List<String> used = new ArrayList<>();

    @Option(
            names = "--free",
            paramLabel = "PATTERN",
            description = "The same for a counter that falls, as in 'free heap: {value}'.")
    private List<String> free = new ArrayList<>();

    @Mixin
    private BaselineOption baseline = new BaselineOption();

    LeaksCommand(Console console) {
        super(console);
    }

    @Override
    Stream<Path> otherInputs() {
        return baseline.file();
    }

    @Override
    int judge(Bootsoak bootsoak, Setup setup, List<LogSource> sources) {
        return deliver(baseline.addTo(bootsoak, (plain, old) -> plain.leaks(LogSource.at(old), used, free))
                .leaks(sources, used, free));
    }
}
