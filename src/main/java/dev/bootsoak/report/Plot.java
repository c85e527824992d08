package dev.bootsoak.report;

import dev.bootsoak.growth.Comparison;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** The geometry of one comparison's plot, as values for the HTML template. */
final class Plot {
    private static final double LEFT = 58;
    private static final double RIGHT = 405;
    private static final double TOP = 12;
    private static final double BOTTOM = 215;
    private static final int MOST_POINTS = 500;
    private static final int TICKS = 4;

    private final Comparison comparison;
    private final double widest;
    private final double lowest;
    private final double highest;

    Plot(Comparison comparison) {
        this.comparison = comparison;
        this.widest = 1.05
                * Math.max(
                        1,
                        comparison
                                .levels()
                                .get(comparison.levels().size() - 1)
                                .work()
                                .doubleValue());
        DoubleStream.Builder heights = DoubleStream.builder().add(0).add(1);
        comparison.levels().forEach(level -> level.values().forEach(value -> heights.add(value.doubleValue())));
        Stream.ofNullable(comparison.ceiling()).forEach(ceiling -> heights.add(ceiling.doubleValue()));
        Comparison.Fit fit = comparison.fit();
        if (fit != null) {
            Stream.of(0.0, widest)
                    .forEach(work -> heights.add(fitted(fit, work))
                            .add(expected(fit, work) + tolerance())
                            .add(expected(fit, work) - tolerance()));
        }
        double[] sorted = heights.build().sorted().toArray();
        this.lowest = sorted[0];
        this.highest = 1.08 * sorted[sorted.length - 1];
    }

    Map<String, Object> model() {
        Map<String, Object> model = new HashMap<>();
        model.put("measure", comparison.measure());
        model.put("work", comparison.work());
        model.put("description", comparison.reason());
        model.put("points", points());
        model.put(
                "xTicks",
                ticks(0, widest)
                        .mapToObj(work -> Map.of("at", x(work), "label", label(work)))
                        .toList());
        model.put(
                "yTicks",
                ticks(lowest, highest)
                        .mapToObj(value -> Map.of("at", y(value), "label", label(value)))
                        .toList());
        BigDecimal ceiling = comparison.ceiling();
        model.put(
                "ceiling",
                ceiling == null
                        ? List.of()
                        : List.of(Map.of("at", y(ceiling.doubleValue()), "label", ceiling.toPlainString())));
        model.put("fit", Stream.ofNullable(comparison.fit()).map(this::fit).toList());
        return model;
    }

    private List<Map<String, String>> points() {
        List<Map<String, String>> points = new ArrayList<>();
        for (Comparison.Level level : comparison.levels()) {
            level.values().stream()
                    .distinct()
                    .forEach(value -> points.add(Map.of(
                            "x",
                            x(level.work().doubleValue()),
                            "y",
                            y(value.doubleValue()),
                            "label",
                            value.toPlainString() + " at " + level.work().toPlainString())));
        }
        return points.subList(0, Math.min(points.size(), MOST_POINTS));
    }

    /** The band is where the top level must lie for a fixed cost. */
    private Map<String, String> fit(Comparison.Fit fit) {
        return Map.of(
                "line", point(0, fitted(fit, 0)) + " " + point(widest, fitted(fit, widest)),
                "band",
                        String.join(
                                " ",
                                point(0, expected(fit, 0) + tolerance()),
                                point(widest, expected(fit, widest) + tolerance()),
                                point(widest, expected(fit, widest) - tolerance()),
                                point(0, expected(fit, 0) - tolerance())),
                "tolerance", comparison.tolerance().toPlainString());
    }

    private static double fitted(Comparison.Fit fit, double work) {
        return fit.fixed() + fit.perWork() * work;
    }

    private double expected(Comparison.Fit fit, double work) {
        double base = fit.base().doubleValue();
        return fitted(fit, base) + comparison.expectedSlope().doubleValue() * (work - base);
    }

    private double tolerance() {
        return comparison.tolerance().doubleValue();
    }

    /** Multiples of 1, 2 or 5 times a power of ten. */
    private static DoubleStream ticks(double from, double to) {
        double rough = Math.max(1, (to - from) / TICKS);
        double power = Math.pow(10, Math.floor(Math.log10(rough)));
        double step = DoubleStream.of(1, 2, 5, 10)
                .map(factor -> factor * power)
                .filter(size -> size >= rough)
                .findFirst()
                .orElseThrow();
        return DoubleStream.iterate(Math.ceil(from / step) * step, tick -> tick <= to, tick -> tick + step)
                .limit(2L * TICKS);
    }

    private static String label(double value) {
        return BigDecimal.valueOf(value).toBigInteger().toString();
    }

    private String point(double work, double value) {
        return x(work) + "," + y(value);
    }

    private String x(double work) {
        return String.format(Locale.ROOT, "%.1f", LEFT + (RIGHT - LEFT) * work / widest);
    }

    private String y(double value) {
        return String.format(Locale.ROOT, "%.1f", BOTTOM - (BOTTOM - TOP) * (value - lowest) / (highest - lowest));
    }
}
