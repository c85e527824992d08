package dev.bootsoak.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.bootsoak.history.Build;
import dev.bootsoak.history.History;
import dev.bootsoak.history.Track;
import dev.bootsoak.report.Axes.Mark;
import dev.bootsoak.report.Axes.Point;
import java.util.Arrays;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** The output of the {@code history} command. */
public record HistoryReport(History history) {
    private static final int MOST_ENTRIES = 100;
    private static final int MOST_PLOTS = 24;
    private static final double MARGIN = 0.06;

    /** What the template shows of an entry, and of a track. */
    record Section(String status, String word, String sentence, List<String> details, String command) {}

    record Chart(
            String name,
            List<Point> points,
            List<Mark> xTicks,
            List<Mark> yTicks,
            List<Mark> steps,
            List<Mark> drifts) {}

    public String text(boolean colour) {
        Page page = new Page(colour);
        page.line(0, history.verdict(), history.verdict().name(), headline());
        for (HistoryEntry entry : entries()) {
            page.gap();
            page.line(0, entry.verdict(), entry.word(), entry.sentence());
            entry.details().forEach(detail -> page.paragraph(FindingText.INDENT, detail));
            if (!entry.command().isEmpty()) {
                page.line(FindingText.INDENT, entry.command());
            }
        }
        page.gap();
        page.paragraph(FindingText.INDENT, summary());
        return page.toString();
    }

    public String markdown() {
        StringBuilder text =
                new StringBuilder("## " + history.verdict() + ": " + MarkdownReport.inline(headline()) + "\n");
        for (HistoryEntry entry : entries()) {
            text.append("\n### ")
                    .append(entry.word())
                    .append(": ")
                    .append(MarkdownReport.inline(entry.sentence()))
                    .append('\n');
            entry.details()
                    .forEach(detail -> text.append('\n')
                            .append(MarkdownReport.inline(detail))
                            .append('\n'));
            text.append(entry.command().isEmpty() ? "" : "\n" + MarkdownReport.block(entry.command()));
        }
        return text + "\n" + MarkdownReport.inline(summary()) + "\n";
    }

    public String html() {
        return HtmlReport.fill(
                "history.html",
                Map.of(
                        "verdict", history.verdict().label(),
                        "headline", Printable.of(headline()),
                        "summary", Printable.of(summary()),
                        "entries",
                                entries().stream()
                                        .map(entry -> new Section(
                                                entry.verdict().label(),
                                                entry.word(),
                                                Printable.of(entry.sentence()),
                                                entry.details().stream()
                                                        .map(Printable::of)
                                                        .toList(),
                                                entry.command()))
                                        .toList(),
                        "plots",
                                history.tracks().stream()
                                        .sorted(Comparator.comparing(
                                                track -> track.changes().isEmpty()))
                                        .limit(MOST_PLOTS)
                                        .map(this::chart)
                                        .toList()));
    }

    public String json() {
        List<Build> builds = history.builds();
        ObjectNode json = Json.document().put("verdict", history.verdict().label());
        ArrayNode changes = json.putArray("changes");
        history.tracks().stream()
                .flatMap(track -> track.changes().stream().map(change -> Map.entry(track, change)))
                .sorted(Comparator.comparingInt(each -> each.getValue().at()))
                .forEach(each -> change(changes.addObject(), each.getKey(), each.getValue()));
        ArrayNode findings = json.putArray("findings");
        for (History.Appearance finding : history.findings()) {
            findings.addObject()
                    .put("rule", finding.defect().rule())
                    .put("function", StringUtils.trimToNull(finding.defect().function()))
                    .put("message", finding.defect().message())
                    .put(
                            "before",
                            finding.before() < 0
                                    ? null
                                    : builds.get(finding.before()).name())
                    .put("first", builds.get(finding.first()).name())
                    .put("last", builds.get(finding.last()).name())
                    .put("boots", finding.boots())
                    .put("decided_boots", finding.decided())
                    .put("flaky", finding.isFlaky())
                    .put("persists", finding.persists())
                    .put(
                            "bisect",
                            StringUtils.trimToNull(
                                    HistoryEntry.of(history, finding).command()));
        }
        ArrayNode items = json.putArray("items");
        for (Build build : builds) {
            ObjectNode item = items.addObject()
                    .put("item", build.name())
                    .put("gap", !build.isSound())
                    .put("boots", build.boots())
                    .put("failed", build.failed())
                    .put("kernel", build.kernel());
            build.labels().forEach(item.putObject("labels")::put);
        }
        ArrayNode series = json.putArray("series");
        for (Track track : history.tracks()) {
            ArrayNode values =
                    series.addObject().put("measure", track.measure()).putArray("values");
            Arrays.stream(track.values()).forEach(value -> values.add(Json.number(value)));
        }
        return Json.indented(json);
    }

    private void change(ObjectNode json, Track track, Track.Change change) {
        HistoryEntry entry = HistoryEntry.of(history, track, change);
        json.put("measure", track.measure())
                .put("kind", change.isDrift() ? "drift" : "step")
                .put("at", history.builds().get(change.at()).name())
                .put("from", Json.number(change.from()))
                .put("to", Json.number(change.to()))
                .put("before", history.builds().get(change.before()).name())
                .put("after", history.builds().get(change.after()).name())
                .put("worse", change.isWorse())
                .put("bisect", StringUtils.trimToNull(entry.command()));
    }

    private List<HistoryEntry> entries() {
        return HistoryEntry.of(history).stream().limit(MOST_ENTRIES).toList();
    }

    /** The latest change for the worse that still holds. */
    private String headline() {
        Stream<String> tracks = history.tracks().stream()
                .filter(Track::isWorse)
                .flatMap(track -> track.changes().stream()
                        .filter(change -> Boolean.TRUE.equals(change.isWorse()))
                        .map(change -> HistoryEntry.of(history, track, change).sentence()));
        Stream<String> findings = history.findings().stream()
                .filter(History.Appearance::isWorse)
                .map(finding -> HistoryEntry.of(history, finding).sentence());
        return switch (history.verdict()) {
            case FAIL ->
                Stream.concat(tracks, findings)
                        .reduce((earlier, later) -> later)
                        .orElse("the last build is worse than the first");
            case PASS ->
                HistoryEntry.of(history).isEmpty()
                        ? "no change over " + Page.counted(history.builds().size(), "build")
                        : "the last build is no worse than the first";
            case INCONCLUSIVE ->
                history.hasEarlierPeer()
                                || history.builds()
                                                .get(history.builds().size() - 1)
                                                .boots()
                                        == 0
                        ? "the last build has no verdict, or a boot that did not pass, so its level is unknown"
                        : "no earlier build has a verdict and the same measures as the last";
        };
    }

    private String summary() {
        List<String> gaps = history.builds().stream()
                .filter(build -> !build.isSound())
                .map(Build::name)
                .toList();
        int omitted = HistoryEntry.of(history).size() - MOST_ENTRIES;
        return Page.counted(history.builds().size(), "build") + ", with "
                + history.tracks().size() + " series. "
                + history.builds().stream().mapToInt(Build::failed).sum() + " of "
                + Page.counted(
                        history.builds().stream().mapToInt(Build::decided).sum(), "decided boot") + " failed."
                + (gaps.isEmpty() ? "" : " Gaps, which give no numbers: " + CounterText.list(gaps) + ".")
                + (omitted > 0 ? " --format json lists " + omitted + " more changes." : "");
    }

    private Chart chart(Track track) {
        double[] values = track.values();
        DoubleSummaryStatistics heights = DoubleStream.concat(
                        Arrays.stream(values).filter(Double::isFinite),
                        track.changes().stream().flatMapToDouble(change -> DoubleStream.of(change.from(), change.to())))
                .summaryStatistics();
        double margin = heights.getMax() > heights.getMin() ? MARGIN * (heights.getMax() - heights.getMin()) : 1;
        Axes axes = new Axes(0, values.length + 1.0, heights.getMin() - margin, heights.getMax() + margin);
        Function<Track.Change, String> label =
                change -> Printable.of(HistoryEntry.of(history, track, change).sentence());
        return new Chart(
                Printable.of(track.measure()),
                IntStream.range(0, values.length)
                        .filter(i -> !Double.isNaN(values[i]))
                        .mapToObj(i -> new Point(
                                axes.x(i + 1.0),
                                axes.y(values[i]),
                                Printable.of(history.builds().get(i).name() + ": " + Units.number(values[i]))))
                        .toList(),
                axes.xTicks(),
                axes.yTicks(),
                track.changes().stream()
                        .filter(change -> !change.isDrift())
                        .map(change -> new Mark(axes.x(change.after() + 0.5), label.apply(change)))
                        .toList(),
                track.changes().stream()
                        .filter(Track.Change::isDrift)
                        .map(change -> new Mark(
                                axes.point(change.before() + 1.0, change.from()) + " "
                                        + axes.point(change.after() + 1.0, change.to()),
                                label.apply(change)))
                        .toList());
    }
}
