package dev.bootsoak.cli;

import dev.bootsoak.capture.LogSource;
import dev.bootsoak.judge.Judge;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.PackSet;
import dev.bootsoak.pack.Value;
import dev.bootsoak.read.LogReader;
import dev.bootsoak.read.boot.Boot;
import dev.bootsoak.read.boot.BootListener;
import dev.bootsoak.read.syntax.Position;
import dev.bootsoak.report.EventLines;
import dev.bootsoak.rules.Setup;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "events",
        description = "List the events that the packs read in a log, as JSON Lines.",
        exitCodeList = {"0:done", ExitCode.COULD_NOT_RUN_HELP})
final class EventsCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "LOG", arity = "1..*", description = Logs.HELP)
    private List<String> logs = new ArrayList<>();

    @Mixin
    private PackOptions packs = new PackOptions();

    @Option(names = "--format", paramLabel = "FORMAT", description = "json (the default) or text.")
    private Format format = Format.JSON;

    @Mixin
    private Output output = new Output();

    EventsCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        boolean json = format.isJson();
        Setup setup = packs.load();
        List<LogSource> sources = Logs.named(logs, console);
        output.checkIsNoInput(setup, sources);
        Judge judge = Judge.forCheck(setup);
        LogReader reader = new LogReader(
                new PackSet(judge.loaded(), judge.packs().named()), setup.limits(), LogReader.Depth.EVENTS);
        output.stream(console, sink -> sources.forEach(log -> reader.read(log, lister(log, json, sink))));
        return ExitCode.PASS;
    }

    private BootListener lister(LogSource log, boolean json, Consumer<String> sink) {
        EventLines lines = new EventLines(log.name());
        return new BootListener() {
            @Override
            public void event(int boot, Name event, Position position, Map<String, Value> fields) {
                sink.accept(json ? lines.json(boot, event, position, fields) : lines.text(event, position, fields));
            }

            @Override
            public void boot(Boot boot) {
                if (boot.tallies().isEmpty()) {
                    console.tell("bootsoak: " + log.name() + " holds no event of the packs in use");
                }
            }
        };
    }
}
