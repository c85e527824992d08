package dev.bootsoak.cli;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.report.Expectation;
import dev.bootsoak.report.GateReport;
import dev.bootsoak.report.GithubReport;
import dev.bootsoak.report.HtmlReport;
import dev.bootsoak.report.JsonReport;
import dev.bootsoak.report.JunitReport;
import dev.bootsoak.report.MarkdownReport;
import dev.bootsoak.report.Report;
import dev.bootsoak.report.TextReport;
import dev.bootsoak.rules.Setup;
import dev.bootsoak.triage.KnownIssuesFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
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

    @Option(
            names = "--known-issues",
            paramLabel = "FILE",
            description = "Accepted findings: they are shown, and fail no boot.")
    private @Nullable Path knownIssues;

    @Option(names = "--format", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: text.")
    private Format format = Format.TEXT;

    @Mixin
    private Output output = new Output();

    JudgingCommand(Console console) {
        this.console = console;
    }

    /** Judges the logs, and ends by calling one of the {@code deliver} methods. */
    abstract int judge(Bootsoak bootsoak, Setup setup, List<LogSource> sources);

    /** The files that the command reads, beside its logs and packs. */
    Stream<Path> otherInputs() {
        return Stream.of();
    }

    boolean isGivenAFolder() {
        return logs.stream().anyMatch(log -> Files.isDirectory(Path.of(log)));
    }

    @Override
    public Integer call() {
        Setup setup = packs.load();
        List<LogSource> sources = Logs.named(logs, console);
        output.checkIsNoInput(setup, sources);
        output.checkIsNoneOf(
                Stream.concat(Stream.ofNullable(knownIssues), otherInputs()).toList());
        return judge(
                new Bootsoak(setup, knownIssues == null ? List.of() : KnownIssuesFile.read(knownIssues)),
                setup,
                sources);
    }

    int deliver(Report report) {
        output.write(console, render(report));
        return ExitCode.of(report.verdict());
    }

    /** A format with no place for the expectation stays as it is, and stderr gets the answer. */
    int deliver(Expectation expectation) {
        if (format == Format.TEXT) {
            output.write(console, expectation.text(output.wantsColour(console)) + "\n" + render(expectation.report()));
        } else {
            output.write(console, format == Format.JSON ? expectation.json() : render(expectation.report()));
            console.err().append(expectation.text(false)).flush();
        }
        return expectation.isMet() ? ExitCode.PASS : ExitCode.FAIL;
    }

    private String render(Report report) {
        return switch (format) {
            case TEXT -> TextReport.render(report, output.wantsColour(console));
            case JSON -> JsonReport.render(report);
            case GATE -> GateReport.render(report);
            case JUNIT -> JunitReport.render(report);
            case MARKDOWN -> MarkdownReport.render(report);
            case GITHUB -> GithubReport.render(report);
            case HTML -> HtmlReport.render(report);
        };
    }
}
