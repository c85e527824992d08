package dev.bootsoak.growth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bootsoak.Bootsoak;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.report.JsonReport;
import dev.bootsoak.report.Report;
import dev.bootsoak.report.TextReport;
import dev.bootsoak.rules.Verdict;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SeriesTest {
    private static final String PACK = """
            pack slabs
            event slab = "SLAB {cache:word} after {rounds} holds {objects}"
            select slab
            measure objects for each cache of slab = slab.objects
            measure rounds for each cache of slab = slab.rounds
            growth objects over rounds {
              tolerance 8
            }
            """;

    @TempDir
    Path folder;

    @Test
    void oneLeakAmongManyKeysIsFoundAndNamed() throws IOException {
        Report report = compare(caches(120, 0), caches(12000, 500));

        assertThat(report.comparisons())
                .hasSize(200)
                .filteredOn(each -> each.verdict() == Comparison.Kind.FIXED_COST)
                .hasSize(199);
        assertThat(report.comparisons().get(0))
                .extracting(Comparison::series, Comparison::token)
                .containsExactly("c150", "objects_grows_with_rounds=500");
        assertThat(new ObjectMapper().readTree(JsonReport.render(report)).at("/boots/1/measures"))
                .hasSize(400);
        assertThat(TextReport.render(report, false))
                .startsWith("FAIL  c150: a leak of")
                .contains("196 more series")
                .hasLineCount(25);
    }

    @Test
    void aKeyThatOneBootLacksIsNoPass() throws IOException {
        Report report = compare(caches(120, 0), caches(12000, 0).replaceFirst("SLAB c7 .*\n", ""));

        assertThat(report.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(report.comparisons().get(0).series()).isEqualTo("c7");
    }

    @Test
    void keysThatDifferInWorkAreLevelsOfOneSeries() throws IOException {
        String low = "SLAB small after 120 holds 5\n";
        String high = "SLAB large after 12000 holds 6\n";

        for (Report report : List.of(compare(low + high), compare(low, high))) {
            assertThat(report.comparisons())
                    .extracting(Comparison::series, Comparison::verdict)
                    .containsExactly(tuple(null, Comparison.Kind.FIXED_COST));
        }
    }

    @Test
    void aLevelThatAlsoGrowsFromBootToBootIsALeak() throws IOException {
        Report report = compare(caches(120, 0) + "SLAB odd after 121 holds 5\n", caches(12000, 500));

        assertThat(report.comparisons().get(0))
                .extracting(Comparison::series, Comparison::verdict)
                .containsExactly("c150", Comparison.Kind.LEAK);
    }

    @Test
    void twoKeysOfOneBootAreNoRepeat() throws IOException {
        Report report = compare("SLAB a after 120 holds 5\nSLAB b after 12000 holds 17\nSLAB c after 12000 holds 17\n");

        assertThat(report.comparisons().get(0).code()).isEqualTo("the_growth_may_be_a_leak_or_one_noisy_boot");
    }

    private static String caches(int rounds, int leaked) {
        return IntStream.range(0, 200)
                .mapToObj(cache ->
                        "SLAB c" + cache + " after " + rounds + " holds " + (cache == 150 ? 5 + leaked : 5) + "\n")
                .collect(Collectors.joining());
    }

    private Report compare(String... logs) throws IOException {
        Path pack = Files.writeString(folder.resolve("slabs.rules"), PACK);
        return Bootsoak.builder()
                .pack(pack.toString())
                .build()
                .compare(IntStream.range(0, logs.length)
                        .mapToObj(i -> LogSource.ofText(i + ".log", logs[i]))
                        .toList());
    }
}
