package dev.bootsoak.cli;

import static dev.bootsoak.cli.Invocation.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HistoryTest {
    @TempDir
    Path folder;

    private Builds builds;
    private final List<Object> items = new ArrayList<>();

    @BeforeEach
    void start() {
        builds = new Builds(folder);
    }

    @Test
    void aStepLiesBetweenTheNearestBuildsThatHaveNumbers() throws IOException {
        for (int night = 0; night < 12; night++) {
            int cost = (night < 7 ? 20 : 45) + night % 3;
            items.add(
                    night == 6
                            ? Files.createDirectory(folder.resolve("missing"))
                            : builds.report("n" + night, cost, cost, night == 5 ? Builds.PANIC : ""));
        }
        Invocation result = history("--format=json");
        assertThat(result.exit()).isEqualTo(1);
        assertThat(result.json().get("changes")).singleElement().satisfies(change -> {
            assertThat(Stream.of("measure", "kind", "at", "before", "bisect")
                            .map(key -> change.get(key).asText()))
                    .containsExactly(
                            "lost",
                            "step",
                            items.get(7).toString(),
                            items.get(4).toString(),
                            "git bisect start c-n7 c-n4");
            assertThat(change.get("to").asDouble() - change.get("from").asDouble())
                    .isCloseTo(25, within(1.0));
        });
        assertThat(history("--format=html").out()).contains("<line class=\"step\"", "steps from 20.8 to 46.2");
        assertThat(history().out()).contains("with 2 builds in between", "flaky  linux_panic", "1 of 22 decided boots");
    }

    @Test
    void aFindingThatStaysHasItsFirstBuild() throws IOException {
        for (int night = 0; night < 5; night++) {
            items.add(builds.report("n" + night, 20, 20, night < 3 ? "" : Builds.PANIC));
        }
        JsonNode finding = history("--format=json").json().at("/findings/0");
        assertThat(finding.get("first").asText()).isEqualTo(items.get(3).toString());
        assertThat(finding.get("bisect").asText()).isEqualTo("git bisect start c-n3 c-n2");
        assertThat(history().exit()).isEqualTo(1);
    }

    @Test
    void aCounterThatBeginsToLeakIsAStepOfItsRate() throws IOException {
        for (int night = 0; night < 8; night++) {
            long gain = night < 5 ? 0 : 4;
            items.add(builds.samples("n" + night, i -> 50 + gain * i));
        }
        assertThat(history().out()).startsWith("FAIL  'ring per round' steps from 0 to 0.02 at " + items.get(5));
    }

    @Test
    void aSteadyHistoryPassesUnlessItEndsInAGap() throws IOException {
        for (int night = 0; night < 6; night++) {
            items.add(builds.logs("n" + night, 20 + night % 2, 21, ""));
        }
        assertThat(history().out()).startsWith("PASS  no change over 6 builds");
        items.add(Files.createDirectory(folder.resolve("missing")));
        assertThat(history().exit()).isEqualTo(3);
    }

    @Test
    void aLabelThatAShellWouldActOnGoesIntoNoCommand() throws IOException {
        items.addAll(List.of(builds.report("a", 20, 20, ""), builds.report("b;reboot", 45, 45, "")));
        assertThat(history().out()).contains("steps from 20 to 45").doesNotContain("git bisect");
    }

    @Test
    void aLeakThatComesAndGoesIsAFlakyFinding() throws IOException {
        for (int night = 0; night < 4; night++) {
            long gain = night % 2 * 4;
            items.add(builds.samples("n" + night, i -> 50 + gain * i));
        }

        assertThat(history().out())
                .startsWith("FAIL  leak in ring first appears in " + items.get(1))
                .contains("2 of 4 decided builds");
    }

    @Test
    void aBuildThatFailedForAnotherReasonIsNotTheGoodEndOfABisection() throws IOException {
        items.addAll(List.of(
                builds.report("a", 20, 20, ""),
                builds.report("b", 20, 20, Builds.PANIC),
                builds.report("c", 20, 99, "")));

        assertThat(history().out()).contains("git bisect start c-c c-a");
    }

    @Test
    void aLastBuildWithNoVerdictOrOtherMeasuresIsNoPass() throws IOException {
        items.addAll(List.of(builds.samples("a", i -> 5), builds.samples("b", i -> 5), builds.logs("c", 20, 20, "")));
        assertThat(history().exit()).isEqualTo(3);

        items.set(2, builds.samples("d", i -> i < 12 ? 5 : 300));
        assertThat(history().exit()).isEqualTo(3);
    }

    private Invocation history(Object... options) {
        return run(Stream.of(List.of("history"), items, List.of(options))
                .flatMap(List::stream)
                .toArray());
    }
}
