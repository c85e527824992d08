package dev.bootsoak;

import dev.bootsoak.capture.Limit;
import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.events.LogReader;
import dev.bootsoak.growth.Soak;
import dev.bootsoak.report.Report;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Judge;
import dev.bootsoak.rules.Judgement;
import dev.bootsoak.rules.Setup;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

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

    /** For the command line, which shares one set-up between commands. Programs use {@link #builder()}. */
    public Bootsoak(Setup setup) {
        this.setup = setup;
    }

    public static Builder builder() {
        return new Builder();
    }

    /** Judges each boot in the files and folders. */
    public Report check(Path... logs) {
        return check(sources(logs));
    }

    public Report check(List<LogSource> logs) {
        Judge judge = setup.judgeForCheck();
        LogReader reader = new LogReader(judge.loaded(), setup.limits(), LogReader.Depth.RULES);
        return new Report(
                logs.stream()
                        .flatMap(log -> judge(reader, judge, log).stream())
                        .map(Judgement::result)
                        .toList(),
                List.of());
    }

    /** Judges each boot, then tells a fixed cost from a leak. */
    public Report compare(Path... logs) {
        return compare(sources(logs));
    }

    public Report compare(List<LogSource> logs) {
        Judge judge = setup.judgeForCompare();
        LogReader reader = new LogReader(judge.loaded(), setup.limits(), LogReader.Depth.RULES);
        List<BootResult> results = new ArrayList<>();
        List<Judgement> compared = new ArrayList<>();
        Set<Path> files = new HashSet<>();
        for (LogSource log : logs) {
            List<Judgement> boots = judge(reader, judge, log);
            boots.forEach(boot -> results.add(boot.result()));
            // A file named twice would pass for a repeat with no noise.
            if (log.realPath().map(files::add).orElse(true)) {
                compared.addAll(boots);
            }
        }
        return new Report(List.copyOf(results), Soak.compare(judge, compared));
    }

    private static List<Judgement> judge(LogReader reader, Judge judge, LogSource log) {
        List<Judgement> boots = new ArrayList<>();
        reader.read(log, boot -> boots.add(judge.judge(boot)));
        return boots;
    }

    private static List<LogSource> sources(Path... logs) {
        return Arrays.stream(logs).flatMap(path -> LogSource.at(path).stream()).toList();
    }

    /** The options that the command line calls {@code --pack}, {@code --set} and {@code --limit}. */
    public static final class Builder {
        private final List<String> packs = new ArrayList<>();
        private final Map<String, String> parameters = new LinkedHashMap<>();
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

        public Bootsoak build() {
            return new Bootsoak(new Setup(packs, parameters, limits));
        }
    }
}
