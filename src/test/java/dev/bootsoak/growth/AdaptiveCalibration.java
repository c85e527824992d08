package dev.bootsoak.growth;

import dev.bootsoak.judge.Judgement;
import dev.bootsoak.run.Schedule;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.LongStream;

/** Simulates {@code run --until-conclusive} with the product's own schedule and comparison. */
final class AdaptiveCalibration {
    private static final int NOISE = 4;
    private static final Schedule SCHEDULE =
            new Schedule(List.of(120L, 12000L), 1, new Schedule.Budget(30, Duration.ZERO));

    record Outcome(Comparison.Kind verdict, int boots) {}

    private AdaptiveCalibration() {}

    static void printTable(int soaks) {
        System.out.println("| Growth | Fixed cost | Leak | Inconclusive | Mean boots |\n|---|---|---|---|---|");
        for (int growth : new int[] {0, 16, 24, 64}) {
            List<Outcome> outcomes = run(growth, soaks);
            System.out.printf("| %d |", growth);
            for (Comparison.Kind kind : Comparison.Kind.values()) {
                System.out.printf(Locale.ROOT, " %.2f%% |", 100 * share(outcomes, kind));
            }
            System.out.printf(
                    Locale.ROOT,
                    " %.1f |%n",
                    outcomes.stream().mapToInt(Outcome::boots).average().orElseThrow());
        }
    }

    static double share(List<Outcome> outcomes, Comparison.Kind kind) {
        return outcomes.stream().filter(outcome -> outcome.verdict == kind).count() / (double) outcomes.size();
    }

    /** The growth is that from 120 to 12000 rounds, and goes on at the same rate. */
    static List<Outcome> run(int growth, int soaks) {
        return LongStream.range(0, soaks)
                .parallel()
                .mapToObj(soak -> soak(growth, soak))
                .toList();
    }

    private static Outcome soak(int growth, long soak) {
        List<Long> booted = new ArrayList<>();
        List<Judgement> judged = new ArrayList<>();
        List<Long> next = SCHEDULE.first();
        Comparison comparison;
        do {
            for (long rounds : next) {
                long loss = 26 + growth * (rounds - 120) / (12000 - 120);
                judged.add(Calibration.boot(
                        rounds, loss, NOISE, soak * SCHEDULE.budget().boots() + booted.size()));
                booted.add(rounds);
            }
            comparison = Calibration.compare(judged);
            next = SCHEDULE.next(booted, comparison);
        } while (comparison.verdict() == Comparison.Kind.INCONCLUSIVE && !next.isEmpty());
        return new Outcome(comparison.verdict(), booted.size());
    }
}
