package dev.bootsoak.history;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.io.JsonEOFException;
import com.fasterxml.jackson.databind.JsonNode;
import dev.bootsoak.history.Gauge.State;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.StoredJson;
import dev.bootsoak.pack.TextFiles;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.hipparchus.stat.StatUtils;

/**
 * Reads JSON reports, of this release or an earlier one.
 *
 * @param losses the measures that the packs compare, of which more is worse
 * @param work the measures that those are set against, which say nothing of a build
 */
public record BuildReader(Set<String> losses, Set<String> work) {
    private static final int SCHEMA = 1;
    private static final long MOST_MEBIBYTES = 256;

    /** The function in a location such as {@code mm/slub.c:12 kfree+0x1/0x2 [ring]}, whose numbers change with every build. */
    private static final Pattern FUNCTION = Pattern.compile("(\\w+)[\\w.]*\\+0x");

    /** Two runs of one build differ by more than one run's series wobbles. */
    private static final int COUNTER_TOLERANCES = 2;

    public Build read(Path file) {
        try (InputStream in = Files.newInputStream(file)) {
            if (Files.isRegularFile(file) && Files.size(file) > MOST_MEBIBYTES << 20) {
                throw new IOException("it is larger than " + MOST_MEBIBYTES + " MiB");
            }
            JsonNode json = StoredJson.MAPPER.readTree(in);
            JsonNode schema = json.path("schema");
            if (schema.isInt() && schema.asInt() > SCHEMA) {
                throw new IOException(
                        "it has schema " + schema + ", and this bootsoak reads schema " + SCHEMA + "; use a newer one");
            }
            if (schema.asInt() != SCHEMA
                    || !json.path("boots").isArray()
                    || !json.path("verdict").isTextual()) {
                throw new IOException(
                        json.isMissingNode() ? "it is empty" : "it is not a report; write one with --format json");
            }
            return of(file.toString(), json);
        } catch (JsonEOFException cut) {
            throw unreadable(file, "it is cut short");
        } catch (JsonProcessingException problem) {
            boolean cut = problem.getOriginalMessage().contains("end-of-input");
            throw unreadable(
                    file, cut ? "it is cut short" : "it is not a JSON report; for a build's logs, name their folder");
        } catch (IOException problem) {
            throw unreadable(file, TextFiles.reason(problem));
        }
    }

    private static PackException unreadable(Path file, String why) {
        return new PackException("cannot read the report " + file + ": " + why);
    }

    public Build of(String name, JsonNode report) {
        List<JsonNode> boots = report.path("boots").valueStream().toList();
        Map<String, String> labels = new TreeMap<>();
        report.path("labels")
                .properties()
                .forEach(label -> labels.put(label.getKey(), label.getValue().asText()));
        Map<String, Gauge> gauges = new LinkedHashMap<>();
        report.path("comparisons").forEach(comparison -> keepWorst(gauges, comparison(comparison)));
        measures(boots).forEach(gauge -> gauges.putIfAbsent(gauge.id(), gauge));
        report.path("counters").forEach(counter -> keepWorst(gauges, counter(counter)));
        Map<String, Gauge> tables = new HashMap<>();
        report.path("samples")
                .forEach(run -> run.path("tables")
                        .forEach(table -> tables.put(table.path("source").asText(), unmoved(run, table))));
        int failed = count(boots, "fail");
        return new Build(
                name,
                labels,
                report.path("kernel").textValue(),
                boots.size(),
                failed + count(boots, "pass"),
                failed,
                report.path("verdict").asText().equals("inconclusive"),
                defects(boots),
                gauges,
                tables);
    }

    private static int count(List<JsonNode> boots, String verdict) {
        return (int) boots.stream()
                .filter(boot -> boot.path("verdict").asText().equals(verdict))
                .count();
    }

    /** Of several boots or kernels in one report, the one that leaks fastest speaks for the build. */
    private static void keepWorst(Map<String, Gauge> gauges, Gauge gauge) {
        gauges.merge(
                gauge.id(),
                gauge,
                (one, other) ->
                        other.state() == State.LEAKS && !(one.state() == State.LEAKS && one.rate() >= other.rate())
                                ? other
                                : one);
    }

    private static List<Build.Defect> defects(List<JsonNode> boots) {
        Map<List<Object>, Build.Defect> defects = new LinkedHashMap<>();
        for (JsonNode boot : boots) {
            Set<List<Object>> inBoot = new HashSet<>();
            for (String list : List.of("findings", "waived")) {
                for (JsonNode finding : boot.path(list)) {
                    Matcher function = FUNCTION.matcher(finding.path("location").asText(""));
                    String place = !finding.has("location")
                            ? null
                            : function.find()
                                    ? function.group(1)
                                    : StringUtils.substringBefore(
                                            finding.path("location").asText(""), ':');
                    Build.Defect defect = new Build.Defect(
                            finding.path("rule").asText(),
                            place,
                            finding.path("message").asText(),
                            list.equals("waived"),
                            1);
                    List<Object> key = List.of(defect.rule(), String.valueOf(place), defect.accepted());
                    if (!finding.path("caused_by").isTextual() && inBoot.add(key)) {
                        defects.merge(
                                key,
                                defect,
                                (first, again) -> new Build.Defect(
                                        first.rule(),
                                        first.function(),
                                        first.message(),
                                        first.accepted(),
                                        first.boots() + 1));
                    }
                }
            }
        }
        return List.copyOf(defects.values());
    }

    private static Gauge comparison(JsonNode json) {
        String name = json.path("measure").asText()
                + (json.path("series").isTextual() ? "[" + json.path("series").asText() + "]" : "");
        NavigableMap<Double, double[]> levels = new TreeMap<>();
        json.path("levels")
                .forEach(level -> levels.put(
                        number(level, "work"),
                        level.path("values")
                                .valueStream()
                                .mapToDouble(JsonNode::asDouble)
                                .toArray()));
        levels.values().removeIf(values -> values.length == 0);
        State state = state(json);
        double cost = levels.size() == 1
                ? StatUtils.mean(Objects.requireNonNull(levels.get(levels.firstKey())))
                : number(json, "fixed");
        double tolerance = number(json, "tolerance");
        return new Gauge(
                name,
                null,
                name,
                StringUtils.stripEnd(json.path("work").asText(), "s"),
                true,
                state,
                cost,
                levels,
                tolerance,
                number(json, "noise"),
                number(json, "per_round"),
                tolerance / (number(json, "top") - number(json, "base")),
                number(json, "ruled_out_per_round"));
    }

    private List<Gauge> measures(List<JsonNode> boots) {
        Map<String, DoubleSummaryStatistics> values = new LinkedHashMap<>();
        for (JsonNode boot : boots) {
            boot.path("measures").properties().stream()
                    .filter(measure -> measure.getValue().isNumber() && !work.contains(unkeyed(measure.getKey())))
                    .forEach(measure -> values.computeIfAbsent(measure.getKey(), any -> new DoubleSummaryStatistics())
                            .accept(measure.getValue().asDouble()));
        }
        return values.entrySet().stream()
                .map(measure -> new Gauge(
                        measure.getKey(),
                        null,
                        measure.getKey(),
                        "",
                        losses.contains(unkeyed(measure.getKey())),
                        State.UNDECIDED,
                        measure.getValue().getAverage(),
                        new TreeMap<>(),
                        Double.NaN,
                        Double.NaN,
                        Double.NaN,
                        Double.NaN,
                        Double.NaN))
                .toList();
    }

    private static String unkeyed(String measure) {
        return StringUtils.substringBefore(measure, '[');
    }

    private static Gauge counter(JsonNode json) {
        String name = json.path("name").asText();
        String source = json.path("source").asText();
        // A total that its parts explain has neither a leak nor a cost of its own.
        boolean isExplained = !json.path("explained_by").isEmpty();
        State state = isExplained ? State.STEADY : state(json);
        // A line number changes with every edit, so only the file tells rows of one name apart.
        String id = source + " " + name + " "
                + StringUtils.substringBefore(json.path("key").asText(""), ':');
        double rate = state == State.STEADY ? 0 : number(json, "per_round");
        double spread = json.path("interval").path(1).asDouble(0)
                - json.path("interval").path(0).asDouble(0);
        return new Gauge(
                name,
                source,
                id,
                json.path("work_unit").asText(),
                true,
                state,
                isExplained ? Double.NaN : number(json, "fixed"),
                new TreeMap<>(),
                COUNTER_TOLERANCES * number(json, "tolerance"),
                Double.NaN,
                rate,
                Math.max(spread, rate / 5),
                number(json, "ruled_out_per_round"));
    }

    private static Gauge unmoved(JsonNode run, JsonNode table) {
        return new Gauge(
                "",
                table.path("source").asText(),
                "",
                run.path("work_unit").asText(),
                true,
                State.STEADY,
                0,
                new TreeMap<>(),
                0,
                Double.NaN,
                0,
                0,
                number(table, "typical_ruled_out_per_round"));
    }

    private static State state(JsonNode json) {
        return switch (json.path("verdict").asText()) {
            case "leak" -> State.LEAKS;
            case "fixed_cost", "bounded", "reclaimable" -> State.STEADY;
            default -> State.UNDECIDED;
        };
    }

    private static double number(JsonNode json, String key) {
        return json.path(key).isNumber() ? json.path(key).asDouble() : Double.NaN;
    }
}
