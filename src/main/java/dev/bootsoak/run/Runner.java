package dev.bootsoak.run;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.events.LogReader;
import dev.bootsoak.growth.Comparison;
import dev.bootsoak.pack.TextFiles;
import dev.bootsoak.receipt.Ending;
import dev.bootsoak.report.Report;
import dev.bootsoak.rules.Judge;
import dev.bootsoak.rules.Setup;
import dev.bootsoak.rules.Verdict;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Runs the boots of one soak in a new folder, and compares them. */
public final class Runner {
    private static final DateTimeFormatter FOLDER =
            DateTimeFormatter.ofPattern("uuuu-MM-dd'T'HH-mm-ss'Z'", Locale.ROOT).withZone(ZoneOffset.UTC);

    private final Plan plan;
    private final Bootsoak bootsoak;
    private final Consumer<String> progress;
    private final Supervisor.Shared shared;
    private final Path folder;
    private final List<Launch> launches = new ArrayList<>();

    /** Ends the running boots too, where {@code exhausted} only starts no more. */
    private volatile boolean stopping;

    private volatile boolean exhausted;

    /** Makes the run's folder. Progress comes as lines, from several threads. */
    public Runner(Plan plan, Setup setup, Bootsoak bootsoak, Consumer<String> progress) {
        this.plan = plan;
        this.bootsoak = bootsoak;
        this.progress = progress;
        Judge judge = setup.judgeForCompare();
        this.shared = new Supervisor.Shared(
                plan,
                setup,
                judge,
                new LogReader(judge.loaded(), setup.limits(), LogReader.Depth.RULES),
                new Stopwatch(),
                () -> stopping,
                progress);
        this.folder = newFolder(plan.out());
    }

    public Report run() {
        progress.accept("bootsoak: the logs go to " + folder);
        CompletableFuture<Boolean> over = new CompletableFuture<>();
        Thread onSignal = new Thread(() -> {
            stopping = true;
            over.join();
        });
        Runtime.getRuntime().addShutdownHook(onSignal);
        try {
            return soak();
        } finally {
            try {
                Runtime.getRuntime().removeShutdownHook(onSignal);
            } catch (IllegalStateException signalled) {
                progress.accept("bootsoak: interrupted; the logs so far are in " + folder);
                over.complete(true);
                awaitHalt();
            }
        }
    }

    /** The JVM is about to exit with the signal's own status, and no report may be begun. */
    private static void awaitHalt() {
        new CompletableFuture<>().join();
    }

    private Report soak() {
        Schedule schedule = plan.schedule();
        List<Long> booted = new ArrayList<>(schedule.first());
        bootAll(
                booted.isEmpty()
                        ? Stream.generate(() -> launch(null))
                                .limit(schedule.repeat())
                                .toList()
                        : booted.stream().map(this::launch).toList());
        while (true) {
            if (stopping) {
                throw new RunException("interrupted");
            }
            Report report = bootsoak.compare(
                    launches.stream().map(Launch::log).filter(Files::exists).toArray(Path[]::new));
            List<Long> more = more(booted, report);
            if (more.isEmpty()) {
                return report;
            }
            booted.addAll(more);
            bootAll(more.stream().map(this::launch).toList());
        }
    }

    /** More boots cannot mend a red one, or one that could not be judged. */
    private List<Long> more(List<Long> booted, Report report) {
        if (plan.schedule().budget() == null
                || report.verdict() != Verdict.INCONCLUSIVE
                || report.boots().stream().anyMatch(boot -> boot.verdict() != Verdict.PASS)) {
            return List.of();
        }
        Comparison open = report.comparisons().stream()
                .filter(each -> each.verdict() == Comparison.Kind.INCONCLUSIVE)
                .findFirst()
                .orElseThrow();
        List<Long> more = shared.isOutOfTime() ? List.of() : plan.schedule().next(booted, open);
        progress.accept("bootsoak: after " + booted.size() + " boots, " + open.headline() + "; "
                + (more.isEmpty() ? "no boot within the budget would help" : "adding " + more.size() + " more"));
        return more;
    }

    private Launch launch(@Nullable Long rounds) {
        String name = String.format(
                Locale.ROOT, "boot-%03d%s.log", launches.size() + 1, rounds == null ? "" : "-rounds-" + rounds);
        Launch launch =
                new Launch(folder.resolve(name), rounds, plan.firstSeed() + launches.size(), plan.timeoutAt(rounds));
        launches.add(launch);
        return launch;
    }

    /** Waits for every boot, also after one has thrown, so that none is left running. */
    private void bootAll(List<Launch> batch) {
        ExecutorService workers = Executors.newFixedThreadPool(plan.jobs());
        try {
            CompletableFuture.allOf(batch.stream()
                            .map(launch -> CompletableFuture.runAsync(() -> boot(launch), workers))
                            .toArray(CompletableFuture<?>[]::new))
                    .join();
        } catch (CompletionException problem) {
            throw problem.getCause() instanceof RuntimeException cause ? cause : problem;
        } finally {
            workers.shutdown();
        }
    }

    private void boot(Launch launch) {
        if (stopping || exhausted) {
            return;
        }
        try {
            if (new Supervisor(shared, launch).boot() == Ending.OUT_OF_TIME) {
                exhausted = true;
            }
        } catch (IOException problem) {
            stopping = true;
            throw new RunException("cannot write in " + folder + ": " + TextFiles.reason(problem));
        } catch (RuntimeException problem) {
            stopping = true;
            throw problem;
        }
    }

    private static Path newFolder(Path out) {
        String time = FOLDER.format(Instant.now());
        try {
            Files.createDirectories(out);
            for (int attempt = 1; ; attempt++) {
                Path folder = out.resolve(attempt == 1 ? time : time + "-" + attempt);
                try {
                    return Files.createDirectory(folder);
                } catch (FileAlreadyExistsException taken) {
                    // Another run began in the same second.
                }
            }
        } catch (IOException problem) {
            throw new RunException("cannot make a folder in " + out + ": "
                    + (problem instanceof FileAlreadyExistsException ? "it is a file" : TextFiles.reason(problem)));
        }
    }
}
