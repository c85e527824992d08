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
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options of a command that ends in a report, and the writing of that report. */
final class ReportOptions {
    @Option(
            names = "--known-issues",
            paramLabel = "FILE",
            description = "Accepted findings: they are shown, and fail no boot.")
    private @Nullable Path knownIssues;

    @Option(names = "--format", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: text.")
    private Format format = Format.TEXT;

    @Mixin
    private Output output = new Output();

    /** Refuses, before any work is done, to overwrite one of the inputs. */
    Bootsoak prepare(Setup setup, List<LogSource> logs, Stream<Path> otherInputs) {
        output.checkIsNoInput(setup, logs);
        output.checkIsNoneOf(
                Stream.concat(Stream.ofNullable(knownIssues), otherInputs).toList());
        return new Bootsoak(setup, knownIssues == null ? List.of() : KnownIssuesFile.read(knownIssues));
    }

    void checkIsWritable() {
        output.checkIsWritable();
    }

    int deliver(Console console, Report report) {
        output.write(console, render(console, report));
        return ExitCode.of(report.verdict());
    }

    /** A format with no place for the expectation stays as it is, and stderr gets the answer. */
    int deliver(Console console, Expectation expectation) {
        if (format == Format.TEXT) {
            output.write(
                    console,
                    expectation.text(output.wantsColour(console)) + "\n" + render(console, expectation.report()));
        } else {
            output.write(console, format == Format.JSON ? expectation.json() : render(console, expectation.report()));
            console.err().append(expectation.text(false)).flush();
        }
        return expectation.isMet() ? ExitCode.PASS : ExitCode.FAIL;
    }

    private String render(Console console, Report report) {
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
