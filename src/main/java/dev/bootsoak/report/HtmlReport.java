package dev.bootsoak.report;

import com.samskivert.mustache.Mustache;
import dev.bootsoak.pack.TextFiles;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Course;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;

/** One page that works offline and runs no script. The template engine escapes every value. */
public final class HtmlReport {
    private static final int MOST_TIMELINES = 12;

    private HtmlReport() {}

    public static String render(Report report) {
        Digest digest = Digest.of(report);
        BootNames names = new BootNames(report.boots());
        Map<String, Object> model = Map.of(
                "verdict", report.verdict().label(),
                "headline", Printable.of(digest.headline()),
                "plots",
                        report.comparisons().stream()
                                .filter(each -> !each.levels().isEmpty())
                                .map(each -> new Plot(each).model())
                                .toList(),
                "items",
                        IntStream.range(0, digest.items().size())
                                .mapToObj(i -> item(i, digest.items().get(i), names))
                                .toList(),
                "ruleCounts", report.ruleCounts(),
                "itemsOmitted", digest.itemsOmitted(),
                "triage", TriageText.overview(report),
                "timelines",
                        digest.boots().stream()
                                .filter(boot -> !boot.course().phases().isEmpty())
                                .limit(MOST_TIMELINES)
                                .map(boot -> timeline(boot, names))
                                .toList(),
                "boots", digest.boots().stream().map(boot -> boot(boot, names)).toList(),
                "bootsOmitted", digest.bootsOmitted());
        return Mustache.compiler()
                .zeroIsFalse(true)
                .emptyStringIsFalse(true)
                .compile(template())
                .execute(model);
    }

    private static Map<String, Object> item(int index, Item item, BootNames names) {
        BootResult boot = item.boot();
        return Map.of(
                "id", "result-" + (index + 1),
                "status", Json.label(item.status()),
                "title", Printable.of(item.title()),
                "place", boot == null ? "" : Printable.of(names.at(boot, item.line())),
                "passages",
                        item.passages().stream()
                                .map(passage -> Map.of("isLog", passage.isLog(), "text", passage.text()))
                                .toList());
    }

    private static Map<String, Object> timeline(BootResult boot, BootNames names) {
        Course course = boot.course();
        List<Map<String, String>> phases = course.phases().stream()
                .map(phase -> Map.of(
                        "name", phase.name(),
                        "state", phase.isReached() ? "reached" : "absent",
                        "when", phase.isReached() ? Printable.of(TriageText.when(phase)) : "not shown"))
                .toList();
        return Map.of(
                "boot",
                Printable.of(names.of(boot)),
                "progress",
                Printable.of(String.join(" ", TriageText.progress(course))),
                "open",
                !boot.findings().isEmpty(),
                "phases",
                phases);
    }

    private static Map<String, String> boot(BootResult boot, BootNames names) {
        return Map.of(
                "name",
                Printable.of(names.of(boot)),
                "result",
                boot.verdict().label(),
                "measures",
                Printable.of(TextReport.measures(boot)));
    }

    private static String template() {
        try {
            return TextFiles.readSmall(
                    () -> Objects.requireNonNull(HtmlReport.class.getResourceAsStream("report.html")));
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }
}
