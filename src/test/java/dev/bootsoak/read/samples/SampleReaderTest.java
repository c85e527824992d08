package dev.bootsoak.read.samples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.leaks.SampledLog;
import dev.bootsoak.pack.PackSet;
import dev.bootsoak.pack.load.BuiltInPacks;
import dev.bootsoak.read.LogReader;
import dev.bootsoak.read.boot.Boot;
import dev.bootsoak.read.samples.SampleRun.WorkUnit;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SampleReaderTest {
    private static final PackSet PACKS = new PackSet(BuiltInPacks.stored().inOrder(), List.of());
    private static final LogReader READER =
            new LogReader(PACKS, Limits.DEFAULT, LogReader.Depth.RULES, SampleUse.JUDGE_ALL);
    private static final LogReader UNFILTERED =
            new LogReader(PACKS, Limits.DEFAULT, LogReader.Depth.EVERY_LINE, SampleUse.JUDGE_ALL);
    private static final SampledLog LOG = new SampledLog()
            .meminfo("SUnreclaim", i -> 9000 + i)
            .cache("kmalloc-32", i -> 530 + i)
            .cache("dma-kmalloc-32", i -> 10)
            .line(i -> "   " + (204_800 + i) + "   " + (150 + i) + " ring.c:49 func:ring_open \n  count: 27" + i
                    + "\n  count: 11");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[   12.345678] ",
                "2026-12-27T05:44:49.1234567Z ",
                "Dec 27 05:44:49 box probe[7]: ",
                "guest-1  | ",
                "\u001b[0m"
            })
    void aPrefixChangesNoValue(String prefix) {
        assertThat(read(LOG.marked(5).replaceAll("(?m)^(?=[^\\[])", prefix)))
                .isEqualTo(read(LOG.marked(5)))
                .contains("kmalloc-32 [530.0, 531.0, 532.0, 533.0, 534.0]");
    }

    @ParameterizedTest
    @ValueSource(strings = {"[   31.000000] random: crng init done\n", "[MM] tick\n", "\0"})
    void aRowThatIsBrokenAnywhereIsRightOrUnknown(String intruder) {
        String log = LOG.marked(5);
        Map<String, double[]> whole = values(log);
        for (int at = log.indexOf("SOAK_SAMPLE rounds=400") + 23;
                at < log.indexOf("SOAK_SAMPLE_END", log.indexOf("rounds=400"));
                at++) {
            assertRightOrUnknown(values(log.substring(0, at) + intruder + log.substring(at)), whole);
        }
    }

    @Test
    void aLogThatIsCutAnywhereHasNoWrongValue() {
        String log = LOG.unmarked(5, i -> "");
        Map<String, double[]> whole = values(log);
        for (int end = log.lastIndexOf("SUnreclaim"); end < log.length(); end++) {
            assertRightOrUnknown(values(log.substring(0, end)), whole);
        }
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "Sun Dec 27 05:44:0%d UTC 2026|1",
                "Sun 27 Dec 2026 05:4%d:00 PM CET|60",
                "Sun Dec  6 0%d:44:00 AM UTC 2026|3600",
                "2026-12-2%dT05:44:49+00:00|86400",
                "179835028%d|1",
                "05:4%d:00|60",
                "Sun, 27 Dec 2026 05:44:0%d +0000|1"
            })
    void aDateBeforeEachSampleMakesTheWorkTime(String date, double interval) {
        SampleRun run = runs(LOG.unmarked(5, i -> date.formatted(i + 1) + "\n")).get(0);
        assertThat(run.unit()).isEqualTo(WorkUnit.SECOND);
        assertThat(run.work()).containsExactly(0, interval, 2 * interval, 3 * interval, 4 * interval);
    }

    @Test
    void samplesThatShareATimeAreNumbered() {
        SampleRun run = runs(LOG.unmarked(5, i -> "Sun Dec 27 05:44:0" + i / 2 + " UTC 2026\n"))
                .get(0);
        assertThat(run.unit()).isEqualTo(WorkUnit.SAMPLE);
        assertThat(run.work()).containsExactly(1, 2, 3, 4, 5);
    }

    @Test
    void aNameThatOneListingHasTwiceOpensNoSample() {
        SampledLog log =
                new SampledLog().cache("first", i -> 1).cache("twice", i -> i).cache("twice", i -> 10L * i);
        assertThat(read(log.unmarked(3, i -> "slabinfo - version: 2.1\n")))
                .containsExactly("first [1.0, 1.0, 1.0]", "twice [0.0, 1.0, 2.0]", "twice [0.0, 10.0, 20.0]");
    }

    @Test
    void aRoundCountThatStartsAgainOpensAnotherRun() {
        String once = LOG.marked(5);
        assertThat(runs(once + once.substring(once.indexOf("SOAK"))))
                .extracting(SampleRun::size)
                .containsExactly(5, 5);
    }

    @Test
    void noValueCrossesFromOneBootToTheNext() {
        List<Boot> boots = new ArrayList<>();
        READER.read(
                LogSource.ofText(
                        "test.log",
                        LOG.unmarked(3, i -> "") + LOG.unmarked(2, i -> "").replace("1.2000", "1.3000")),
                boots::add);
        assertThat(boots)
                .extracting(boot -> boot.samples().runs().get(0).size())
                .containsExactly(3, 2);
    }

    @Test
    void theOlderFreeIsReadByItsHeader() {
        assertThat(
                        read(
                                "total used free shared buffers cached\nMem: 900 500 400 0 30 200\nMem: 900 510 390 0 30 210\n"))
                .contains("cache [200.0, 210.0]");
    }

    @Test
    void theShortcutsChangeNoSample() {
        Random random = new Random(20_261_227);
        List<String> lines = (LOG.marked(3)
                        + "Sun Dec 27 05:44:01 UTC 2026\n# vmstat -m\ndemo 7 1K - 7 32\n[SCHED] task pid=1 exited code=0\n")
                .lines()
                .toList();
        for (int round = 0; round < 300; round++) {
            StringBuilder log = new StringBuilder();
            for (int i = 0; i < 80; i++) {
                String line = lines.get(random.nextInt(4) == 0 ? random.nextInt(lines.size()) : i % lines.size());
                log.append((random.nextInt(20) == 0 ? line.substring(random.nextInt(line.length())) : line + "\n")
                        .repeat(random.nextInt(10) == 0 ? 3 : 1));
            }
            assertThat(read(log.toString(), READER)).as(log.toString()).isEqualTo(read(log.toString(), UNFILTERED));
        }
    }

    @Test
    void rowsReadAtKnownOffsetsHaveTheValuesThatMatchingGives() {
        Random random = new Random(20_261_227);
        for (int round = 0; round < 200; round++) {
            StringBuilder log =
                    new StringBuilder(round % 2 == 0 ? LOG.marked(8) : LOG.unmarked(8, i -> "10:00:0" + i + "\n"));
            for (int edits = 0; edits < 12; edits++) {
                log.setCharAt(random.nextInt(log.length()), "0123456789 x\n".charAt(random.nextInt(13)));
            }
            // No line with an escape sequence is laid out as a known one is.
            assertThat(read(log.toString()))
                    .as(log.toString())
                    .isEqualTo(read(log.toString().replace("\n", "\u001b[0m\n")));
        }
    }

    private static void assertRightOrUnknown(Map<String, double[]> read, Map<String, double[]> whole) {
        read.forEach((name, values) -> {
            for (int i = 0; i < values.length; i++) {
                assertThat(values[i]).as(name).isIn(whole.get(name)[i], Double.NaN);
            }
        });
    }

    private static Map<String, double[]> values(String log) {
        return runs(log).get(0).counters().stream()
                .collect(Collectors.toMap(
                        counter -> counter.row().name() + counter.row().isTotal(), SampleRun.Counter::values));
    }

    private static List<String> read(String log) {
        return read(log, READER);
    }

    private static List<String> read(String log, LogReader reader) {
        return runs(log, reader).stream()
                .flatMap(run -> run.counters().stream())
                .map(counter -> counter.row().name() + " " + Arrays.toString(counter.values()))
                .toList();
    }

    private static List<SampleRun> runs(String log) {
        return runs(log, READER);
    }

    private static List<SampleRun> runs(String log, LogReader reader) {
        List<SampleRun> runs = new ArrayList<>();
        reader.read(
                LogSource.ofText("test.log", log),
                boot -> runs.addAll(boot.samples().runs()));
        return runs;
    }
}
