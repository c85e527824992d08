package dev.bootsoak.run;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.growth.Comparison;
import dev.bootsoak.report.Report;
import dev.bootsoak.rules.Verdict;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Boots at each round count, and compares the boots. */
public final class SoakCampaign implements Campaign {
    private final Schedule schedule;
    private final Bootsoak bootsoak;
    private final Consumer<String> progress;
    private final List<Long> booted;

    public SoakCampaign(Schedule schedule, Bootsoak bootsoak, Consumer<String> progress) {
        this.schedule = schedule;
        this.bootsoak = bootsoak;
        this.progress = progress;
        this.booted = new ArrayList<>(schedule.first());
    }

    @Override
    public List<@Nullable Long> first() {
        return booted.isEmpty() ? Collections.nCopies(schedule.repeat(), null) : new ArrayList<>(booted);
    }

    @Override
    public Report judge(List<Path> logs) {
        return bootsoak.compare(logs.toArray(Path[]::new));
    }

    /** There are none once a boot has not passed, because more cannot change that. */
    @Override
    public List<Long> more(Report report, Duration elapsed, Duration lastBatch) {
        Schedule.Budget budget = schedule.budget();
        Comparison open = report.comparisons().stream()
                .filter(each -> each.verdict() == Comparison.Kind.INCONCLUSIVE)
                .findFirst()
                .orElse(null);
        if (budget == null
                || open == null
                || report.ownVerdict() != Verdict.INCONCLUSIVE
                || report.boots().stream().anyMatch(boot -> boot.verdict() != Verdict.PASS)) {
            return List.of();
        }
        List<Long> more = elapsed.compareTo(budget.time()) >= 0 ? List.of() : schedule.next(booted, open);
        progress.accept("bootsoak: after " + booted.size() + " boots, " + open.headline() + "; "
                + (more.isEmpty() ? "no boot within the budget would help" : "adding " + more.size() + " more"));
        booted.addAll(more);
        return more;
    }
}
