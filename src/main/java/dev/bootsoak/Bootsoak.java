package dev.bootsoak;

import dev.bootsoak.capture.Limit;
import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.capture.Spool;
import dev.bootsoak.events.LogReader;
import dev.bootsoak.growth.Comparison;
import dev.bootsoak.growth.Soak;
import dev.bootsoak.pack.TextFiles;
import dev.bootsoak.receipt.Receipts;
import dev.bootsoak.report.Report;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Judge;
import dev.bootsoak.rules.Judgement;
import dev.bootsoak.rules.Setup;
import dev.bootsoak.triage.Investigation;
import dev.bootsoak.triage.KnownIssue;
import dev.bootsoak.triage.KnownIssuesFile;
import dev.bootsoak.triage.Triage;
import dev.bootsoak.triage.Waivers;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Analyses boot logs without the command line. An instance is immutable, and may be shared between threads.
 *
 * <pre>{@code
 * Report report = Bootsoak.builder().set("ceiling", "100").build().compare(low, high);
 * if (report.verdict() != Verdict.PASS) throw new AssertionError(report.tokens());
 * }</pre>
 *
 * <p>A log that cannot be read throws {@link dev.bootsoak.capture.LogException}, and a bad pack or parameter
 * {@link dev.bootsoak.pack.PackException}.
 */
public final class Bootsoak {
    private final Setup setup;
    private final List<KnownIssue> knownIssues;

    /** For the command line, which shares one set-up between commands. Programs use {@link #builder()}. */
    public Bootsoak(Setup setup, List<KnownIssue> knownIssues) {
        this.setup = setup;
        this.knownIssues = knownIssues;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** The release, and the commit if it was built in a git checkout, as in {@code 0.1.0+1b654d3-dirty}. */
    public static String version() {
        try {
            String build = TextFiles.readSmall(
                            () -> Objects.requireNonNull(Bootsoak.class.getResourceAsStream("version.txt")))
                    .strip();
            // Outside git, Maven leaves the commit's placeholder as it is.
            int unfilled = build.indexOf("+${");
            return unfilled < 0 ? build : build.substring(0, unfilled);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }

    /** Judges each boot in the files and folders. */
    public Report check(Path... logs) {
        return check(sources(logs));
    }

    public Report check(List<LogSource> logs) {
        Run run = new Run(logs, Setup::judgeForCheck);
        return run.report(
                run.judge(logs).stream()
                        .flatMap(boots -> results(boots).stream())
                        .toList(),
                List.of(),
                null);
    }

    /** Judges each boot, and gathers what helps with the red ones. */
    public Report triage(List<LogSource> logs, Investigation.Options options) {
        Run run = new Run(logs, Setup::judgeForCheck);
        Set<String> volatileKeys = run.judge.loaded().stream()
                .flatMap(pack -> pack.hints().volatileKeys().stream())
                .collect(Collectors.toSet());
        Investigation investigation = new Investigation(options, setup.limits(), volatileKeys);
        for (LogSource log : logs) {
            try (Spool spool = Spool.of(log)) {
                investigation.add(spool.log(), results(run.judge(spool.log())));
            }
        }
        return run.report(investigation.boots(), List.of(), investigation.triage());
    }

    /** Judges each boot, then tells a fixed cost from a leak. */
    public Report compare(Path... logs) {
        return compare(sources(logs));
    }

    public Report compare(List<LogSource> logs) {
        Run run = new Run(logs, Setup::judgeForCompare);
        List<BootResult> results = new ArrayList<>();
        List<Judgement> compared = new ArrayList<>();
        Set<Path> files = new HashSet<>();
        Iterator<List<Judgement>> judged = run.judge(logs).iterator();
        for (LogSource log : logs) {
            List<Judgement> boots = judged.next();
            results.addAll(results(boots));
            // A file named twice would pass for a repeat with no noise.
            if (log.realPath().map(files::add).orElse(true)) {
                compared.addAll(boots);
            }
        }
        return run.report(List.copyOf(results), Soak.compare(run.judge, compared), null);
    }

    private static List<BootResult> results(List<Judgement> boots) {
        return boots.stream().map(Judgement::result).toList();
    }

    private static List<LogSource> sources(Path... logs) {
        return Arrays.stream(logs).flatMap(path -> LogSource.at(path).stream()).toList();
    }

    /** What one call keeps from log to log. */
    private final class Run {
        private final Judge judge;
        private final LogReader reader;
        private final Waivers waivers = new Waivers(knownIssues, LocalDate.now(ZoneOffset.UTC));

        private final Receipts receipts;
        private final List<String> notes;

        Run(List<LogSource> logs, Function<Setup, Judge> judgeOf) {
            this.receipts = new Receipts(logs);
            Setup used = receipts.complete(setup);
            this.judge = judgeOf.apply(used);
            this.notes = receipts.notes(setup, used, judge.loaded());
            this.reader = new LogReader(judge.loaded(), setup.limits(), LogReader.Depth.RULES);
        }

        /** The boots of each log. */
        List<List<Judgement>> judge(List<LogSource> logs) {
            return InOrder.map(logs, this::judge);
        }

        List<Judgement> judge(LogSource log) {
            List<Judgement> boots = new ArrayList<>();
            reader.read(log, boot -> {
                Judgement judged = judge.judge(boot);
                boots.add(new Judgement(waivers.apply(judged.result()), judged.samples()));
            });
            return receipts.apply(log, boots);
        }

        Report report(List<BootResult> boots, List<Comparison> comparisons, @Nullable Triage triage) {
            return new Report(boots, comparisons, waivers.stale(), triage, receipts.all(), notes);
        }
    }

    /** The options that the command line calls {@code --pack}, {@code --set}, {@code --limit} and {@code --known-issues}. */
    public static final class Builder {
        private final List<String> packs = new ArrayList<>();
        private final Map<String, String> parameters = new LinkedHashMap<>();
        private final List<KnownIssue> knownIssues = new ArrayList<>();
        private Limits limits = Limits.DEFAULT;

        private Builder() {}

        /** Applies a built-in pack or a pack file. With none, each built-in pack that recognises a boot applies. */
        public Builder pack(String nameOrPath) {
            packs.add(nameOrPath);
            return this;
        }

        public Builder set(String parameter, String value) {
            parameters.put(parameter, value);
            return this;
        }

        public Builder limit(Limit limit, long value) {
            limits = limits.with(limit, value);
            return this;
        }

        public Builder knownIssues(Path file) {
            knownIssues.addAll(KnownIssuesFile.read(file));
            return this;
        }

        public Bootsoak build() {
            return new Bootsoak(new Setup(packs, parameters, limits), List.copyOf(knownIssues));
        }
    }
}
