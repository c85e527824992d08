package dev.bootsoak.history;

import dev.bootsoak.history.Gauge.State;
import dev.bootsoak.rules.Verdict;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.hipparchus.stat.StatUtils;
import org.jspecify.annotations.Nullable;

/** How a build differs from an earlier one. */
public record Baseline(Build old, List<Difference> differences) {
    /** With repeats, a difference must be this many standard errors. */
    private static final int STANDARD_ERRORS = 3;

    /** From best to worst. */
    public enum Kind {
        SAME,
        BETTER,
        INCONCLUSIVE,
        WORSE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public enum Subject {
        FINDING,
        COST,
        LEAK,
        /** The two builds have nothing in common that could be compared. */
        NOTHING
    }

    /**
     * One thing that was compared. A number that a build does not show is NaN.
     *
     * @param detail for a finding its message, and for a leak the unit of work
     * @param from and {@code to} are the boots with the finding, the cost, or the rate
     * @param margin for a cost or two leaks, the difference that is noise; else the rate that the build with no leak rules out
     */
    public record Difference(
            Kind kind, Subject subject, String name, String detail, double from, double to, double margin) {}

    public static Baseline of(Build old, Build now) {
        List<Difference> all = new ArrayList<>();
        for (Build.Defect defect : now.defects()) {
            if (!defect.accepted()) {
                all.add(finding(
                        old.bootsWith(defect) > 0 ? Kind.SAME : old.decided() > 0 ? Kind.WORSE : Kind.INCONCLUSIVE,
                        defect,
                        old,
                        now));
            }
        }
        for (Build.Defect defect : old.defects()) {
            if (now.isSound() && now.bootsWith(defect) == 0) {
                all.add(finding(Kind.BETTER, defect, old, now));
            }
        }
        Map<String, Gauge> gauges = new LinkedHashMap<>(now.gauges());
        old.gauges().forEach(gauges::putIfAbsent);
        for (Gauge gauge : gauges.values()) {
            // A baseline that failed has no numbers, and that is no fault of the new build.
            Gauge before = old.gauge(gauge);
            Gauge after = now.gauge(gauge);
            Stream.concat(
                            leaks(before) || leaks(after) ? Stream.of(leak(gauge, before, after)) : Stream.empty(),
                            cost(gauge, before, after).stream())
                    .filter(found -> found.kind != Kind.INCONCLUSIVE || old.failed() == 0)
                    .forEach(all::add);
        }
        if (all.isEmpty()
                && old.failed() == 0
                && Collections.disjoint(old.tables().keySet(), now.tables().keySet())) {
            all.add(new Difference(Kind.INCONCLUSIVE, Subject.NOTHING, "", "", Double.NaN, Double.NaN, Double.NaN));
        }
        all.sort(Comparator.comparing(Difference::kind).reversed());
        return new Baseline(old, List.copyOf(all));
    }

    public Kind verdict() {
        return differences.isEmpty() ? Kind.SAME : differences.get(0).kind;
    }

    /** A baseline only adds a way to fail. */
    public Verdict asVerdict() {
        return switch (verdict()) {
            case WORSE -> Verdict.FAIL;
            case INCONCLUSIVE -> Verdict.INCONCLUSIVE;
            case SAME, BETTER -> Verdict.PASS;
        };
    }

    private static Difference finding(Kind kind, Build.Defect defect, Build old, Build now) {
        return new Difference(
                kind,
                Subject.FINDING,
                defect.rule(),
                defect.message(),
                old.bootsWith(defect),
                now.bootsWith(defect),
                Double.NaN);
    }

    private static boolean leaks(@Nullable Gauge gauge) {
        return gauge != null && gauge.state() == State.LEAKS;
    }

    private static Optional<Difference> cost(Gauge named, @Nullable Gauge old, @Nullable Gauge now) {
        if (old == null || now == null || !named.isLoss()) {
            return Optional.empty();
        }
        double tolerance = StatUtils.max(new double[] {old.tolerance(), now.tolerance()});
        // The values of a build that leaks hold the leak too, so there only the fitted cost will do.
        Optional<Double> work = old.levels().keySet().stream()
                .filter(level -> now.levels().containsKey(level) && !leaks(old) && !leaks(now))
                .findFirst();
        double[] before = work.map(old.levels()::get).orElse(new double[] {old.cost()});
        double[] after = work.map(now.levels()::get).orElse(new double[] {now.cost()});
        double error = StatUtils.max(new double[] {old.noise(), now.noise()})
                * Math.sqrt(1.0 / before.length + 1.0 / after.length);
        double margin = Double.isNaN(error)
                ? tolerance
                : Math.max(
                        STANDARD_ERRORS * error, Double.isNaN(old.noise() + now.noise()) ? tolerance : tolerance / 2);
        double change = StatUtils.mean(after) - StatUtils.mean(before);
        // A counter that keeps nothing in particular has no cost to compare, and most have none worth a word.
        if (Double.isNaN(change + margin) || (named.source() != null && Math.abs(change) <= margin)) {
            return Optional.empty();
        }
        return Optional.of(new Difference(
                byChange(change, margin),
                Subject.COST,
                named.name(),
                "",
                StatUtils.mean(before),
                StatUtils.mean(after),
                margin));
    }

    private static Difference leak(Gauge named, @Nullable Gauge old, @Nullable Gauge now) {
        if (old == null
                || now == null
                || old.state() == State.UNDECIDED
                || now.state() == State.UNDECIDED
                || !old.workUnit().equals(now.workUnit())) {
            return new Difference(
                    Kind.INCONCLUSIVE, Subject.LEAK, named.name(), named.workUnit(), rate(old), rate(now), Double.NaN);
        }
        if (old.state() == now.state()) {
            double margin = Math.max(Math.max(old.rateMargin(), now.rateMargin()), old.rate() / 10);
            return new Difference(
                    byChange(now.rate() - old.rate(), margin),
                    Subject.LEAK,
                    named.name(),
                    named.workUnit(),
                    old.rate(),
                    now.rate(),
                    margin);
        }
        boolean isNew = now.state() == State.LEAKS;
        double ruledOut = (isNew ? old : now).ruledOut();
        // The build with no leak may have run too briefly to show the other's.
        boolean wouldShow = ruledOut <= (isNew ? now : old).rate();
        return new Difference(
                !wouldShow ? Kind.INCONCLUSIVE : isNew ? Kind.WORSE : Kind.BETTER,
                Subject.LEAK,
                named.name(),
                named.workUnit(),
                rate(old),
                rate(now),
                ruledOut);
    }

    private static double rate(@Nullable Gauge gauge) {
        return gauge == null ? Double.NaN : gauge.leakRate();
    }

    private static Kind byChange(double change, double margin) {
        return change > margin ? Kind.WORSE : change < -margin ? Kind.BETTER : Kind.SAME;
    }
}
