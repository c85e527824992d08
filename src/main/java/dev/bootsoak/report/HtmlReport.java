package dev.bootsoak.report;

import com.samskivert.mustache.Mustache;
import dev.bootsoak.growth.Comparison;
import dev.bootsoak.pack.TextFiles;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.triage.Transcriber;
import java.io.StringReader;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One page that works offline and runs no script. The template engine escapes every value. */
public final class HtmlReport {
    private static final int MOST_TIMELINES = 12;
    private static final int MOST_PLOTS = 12;
    private static final int MOST_COUNTERS = 60;

    private HtmlReport() {}

    /** What the template shows of a boot. */
    record BootRow(String name, String result, String measures) {}

    /** With no log to read again, the page says that it lacks the kernel's whole reports. */
    public static String render(Report report) {
        return render(report, null);
    }

    public static String render(Report report, @Nullable Transcriber transcriber) {
        Digest digest = Digest.of(report);
        BootNames names = new BootNames(report.boots());
        List<Comparison> plotted = report.comparisons().stream()
                .filter(each -> !each.levels().isEmpty())
                .limit(MOST_PLOTS)
                .toList();
        List<BootResult> withPhases = digest.boots().stream()
                .filter(boot -> !boot.course().phases().isEmpty())
                .limit(MOST_TIMELINES)
                .toList();
        Map<String, Object> model = new HashMap<>();
        model.put("verdict", report.verdict().label());
        model.put("headline", Printable.of(digest.headline()));
        model.put("plots", plotted.stream().map(each -> new Plot(each).model()).toList());
        model.put("items", new HtmlSections(report, digest.items(), names, transcriber).causes());
        model.put("counters", counterPlots(report, names));
        model.put(
                "countersOmitted",
                Math.max(
                        0,
                        report.sampled().stream()
                                        .mapToInt(run -> run.counters().size())
                                        .sum()
                                - MOST_COUNTERS));
        model.put("ruleCounts", report.ruleCounts());
        model.put("labels", Printable.of(BaselineText.labels(report.labels())));
        model.put("itemsOmitted", digest.itemsOmitted());
        model.put("triage", TriageText.overview(report));
        model.put(
                "timelines",
                withPhases.stream().map(boot -> Timeline.of(boot, names)).toList());
        model.put("boots", digest.boots().stream().map(boot -> row(boot, names)).toList());
        model.put("bootsOmitted", digest.bootsOmitted());
        return fill("report.html", model);
    }

    static String fill(String template, Map<String, Object> model) {
        return Mustache.compiler()
                .zeroIsFalse(true)
                .emptyStringIsFalse(true)
                .withLoader(name -> new StringReader(TextFiles.resource(HtmlReport.class, name)))
                .compile(TextFiles.resource(HtmlReport.class, template))
                .execute(model);
    }

    /** The leaks of all runs come first. */
    private static List<CounterPlot> counterPlots(Report report, BootNames names) {
        return report.sampled().stream()
                .flatMap(run -> run.counters().stream().map(counter -> Map.entry(run, counter)))
                .sorted(Comparator.comparing(entry -> entry.getValue().shape().kind()))
                .limit(MOST_COUNTERS)
                .map(entry -> CounterPlot.of(
                        entry.getKey(),
                        entry.getValue(),
                        report.sampled().size() == 1 ? "" : " in " + names.of(entry.getKey())))
                .toList();
    }

    private static BootRow row(BootResult boot, BootNames names) {
        return new BootRow(
                Printable.of(names.of(boot)), boot.verdict().label(), Printable.of(TextReport.measures(boot)));
    }
}
