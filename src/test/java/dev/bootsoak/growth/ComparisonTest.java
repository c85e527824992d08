package dev.bootsoak.growth;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.LinuxLog;
import dev.bootsoak.SampleLog;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.report.Report;
import dev.bootsoak.rules.Verdict;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Boots are written as rounds:lost. */
class ComparisonTest {
    private static final Bootsoak SOAK = Bootsoak.builder().pack("soak").build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            120:26 12000:28 | FIXED_COST |
            12000:34 120:26 | FIXED_COST |
            120:26 12000:18 | FIXED_COST |
            120:26 1200:26 | FIXED_COST |
            0:26 801:26 | FIXED_COST |
            120:2486 12000:2486 | FIXED_COST |
            120:20 1200:50 12000:51 | FIXED_COST |
            120:20 120:26 120:26 120:26 120:26 12000:26 12000:26 12000:26 12000:26 12000:30 | FIXED_COST |
            120:26 12000:56 | LEAK |
            120:26 12000:43 | LEAK |
            120:26 240:86 | LEAK |
            120:26 12000:35 12000:35 | LEAK |
            120:20 120:20 120:20 120:28 12000:36 12000:44 12000:44 12000:44 | LEAK |
            120:26 | INCONCLUSIVE | 1 more boot at 1200 rounds
            12000:26 12000:26 | INCONCLUSIVE | 1 more boot at 1200 rounds
            12:26 | INCONCLUSIVE | 1 more boot at 1200 rounds
            0:26 | INCONCLUSIVE | 1 more boot at 1000 rounds
            120:26 1199:26 | INCONCLUSIVE | 1 more boot at 11990 rounds
            0:26 800:26 | INCONCLUSIVE | 1 more boot at 8000 rounds
            12:26 120:33 | INCONCLUSIVE | 1 more boot at 1200 rounds
            120:26 12000:35 | INCONCLUSIVE | 2 more boots at each of 120 and 12000 rounds
            120:26 12000:42 | INCONCLUSIVE | 2 more boots at each of 120 and 12000 rounds
            120:26 12000:17 | INCONCLUSIVE | 2 more boots at each of 120 and 12000 rounds
            120:60 120:60 12000:10 | INCONCLUSIVE | 1 more boot at 120000 rounds
            120:20 120:30 12000:20 12000:30 | FIXED_COST |
            120:26 11000:60 11500:62 12000:27 | INCONCLUSIVE | 2 more boots at 11000 rounds
            120:60 1200:26 12000:27 | INCONCLUSIVE | 2 more boots at 120 rounds
            120:10 1200:10 4000:58 12000:58 | INCONCLUSIVE | 1 more boot at 120000 rounds
            120:10 1200:10 4000:24 12000:58 | LEAK |
            120:10 120:34 12000:20 12000:44 | INCONCLUSIVE | 3 more boots at 120000 rounds
            """)
    void decidesOrSaysWhatToRun(String boots, Comparison.Kind verdict, String next) {
        Comparison comparison = compare(boots);

        assertThat(comparison.verdict()).isEqualTo(verdict);
        assertThat(comparison.next() == null ? null : comparison.next().advice())
                .isEqualTo(next == null ? null : "Run " + next + ", then compare all the logs.");
    }

    @Test
    void aLeakHasARateAFixedPartAndAnEnd() {
        Comparison leak = compare("120:26 12000:80");

        assertThat(leak.token()).isEqualTo("loss_grows_with_rounds=54");
        assertThat(leak.fit().perWork()).isCloseTo(54.0 / 11880, within(1e-12));
        assertThat(leak.fit().fixed()).isCloseTo(25.4545, within(1e-4));
        assertThat(leak.fit().exhaustedAfter()).isCloseTo(21_994_400, within(1.0));
        assertThat(leak.reason())
                .contains("1 frame every 220 rounds", "after about 22000000 rounds", "Noise was not measured");
    }

    @Test
    void aFixedCostSaysWhatWasRuledOut() {
        Comparison fixed = compare("120:20 1200:48 1200:52 12000:51");

        assertThat(fixed.token()).isNull();
        assertThat(fixed.fit().base()).isEqualTo(new BigDecimal(1200));
        assertThat(fixed.fit().warmUp()).isEqualTo(30);
        assertThat(fixed.fit().noise()).isCloseTo(Math.sqrt(8), within(1e-9));
        assertThat(fixed.reason())
                .contains("fixed cost of about 50 frames", "faster than 1 frame every 1350 rounds", "warm-up");
    }

    @Test
    void withNoToleranceItTakesEnoughWorkToLeakAWholeFrame() {
        Bootsoak strict = Bootsoak.builder().set("tolerance", "0").build();

        assertThat(compare(strict, "0:26 99:26").verdict()).isEqualTo(Comparison.Kind.INCONCLUSIVE);
        assertThat(compare(strict, "0:26 100:26").fit().ruledOut()).isEqualTo(0.01);
    }

    @Test
    void aBootThatGivesNoSampleDoesNotLoosenTheTolerance() {
        Comparison comparison = withALeakyBoot(SampleLog.boot(120, 26), LinuxLog.BOOT);

        assertThat(comparison.token()).isEqualTo("loss_grows_with_rounds=30");
    }

    @Test
    void bootsOfDifferentKernelsAreNotPooled() {
        Comparison comparison = withALeakyBoot(LinuxLog.soak(120, 26));
        Report releases = Bootsoak.builder()
                .build()
                .compare(List.of(
                        LogSource.ofText("a", LinuxLog.soak(120, 5)),
                        LogSource.ofText("b", LinuxLog.soak(12000, 5).replace("6.1.0", "6.12.0"))));

        assertThat(comparison.verdict()).isEqualTo(Comparison.Kind.INCONCLUSIVE);
        assertThat(comparison.reason()).contains("Boots of different kernels are compared apart");
        assertThat(releases.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(releases.comparisons())
                .extracting(each -> each.kernel().split(" ")[0])
                .containsExactly("6.1.0", "6.12.0");
    }

    @Test
    void oneBootFarFromTheRestIsNamedAndPreventsAPass() {
        Comparison comparison = compare("120:26 12000:27 ".repeat(29) + "120:26 12000:60");

        assertThat(comparison.verdict()).isEqualTo(Comparison.Kind.INCONCLUSIVE);
        assertThat(comparison.reason()).contains("60");
    }

    @Test
    void aCopyOfALogIsNoRepeat() {
        LogSource high = LogSource.ofText("high", SampleLog.typed(12000, 38));
        Report report = SOAK.compare(List.of(
                LogSource.ofText("low", SampleLog.typed(120, 26)),
                high,
                LogSource.ofText("again", SampleLog.typed(12000, 38))));

        assertThat(report.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(report.notes()).containsExactly("again is a copy of high, so it is no repeat.");
    }

    @ParameterizedTest
    @ValueSource(strings = {"\r\n", "\r\r\n", "\r", "\n\r", "\n\n"})
    void aCopyWithOtherLineEndsIsNoRepeat(String lineEnd) {
        String high = withExits(7);
        Report report = SOAK.compare(List.of(
                LogSource.ofText("low", SampleLog.typed(120, 26)),
                LogSource.ofText("high", high),
                LogSource.ofText("again", high.replace("\n", lineEnd))));

        assertThat(report.verdict()).isEqualTo(Verdict.INCONCLUSIVE);
        assertThat(report.notes()).containsExactly("again is a copy of high, so it is no repeat.");
    }

    @Test
    void logsThatDifferInOneCountedLineAreTwoBoots() {
        Report report = Bootsoak.builder()
                .build()
                .compare(List.of(
                        LogSource.ofText("low", SampleLog.typed(120, 26)),
                        LogSource.ofText("high", withExits(7)),
                        LogSource.ofText("again", withExits(8))));

        assertThat(report.notes()).isEmpty();
    }

    /** A log that ends in a run of lines of one shape, with the given digit in the middle of the run. */
    private static String withExits(int digit) {
        String exit = "[SCHED] task pid=0x0000000000000001 exited code=0x0000000000000000\n";
        return SampleLog.typed(12000, 38) + exit.repeat(50) + exit.replace("1 ", digit + " ") + exit.repeat(50);
    }

    @Test
    void aFastLeakIsStatedForOneRound() {
        assertThat(compare("0:0 1000:32000").headline()).contains("32 frames a round");
    }

    @Test
    void aBootBetweenBaseAndTopThatDisagreesIsNamed() {
        assertThat(compare("120:5 6000:14 12000:6").reason()).contains("at 6000 rounds", "'lost' was 14");
        assertThat(compare("120:5 6000:13 12000:6").reason()).doesNotContain("6000 rounds");
    }

    private static Comparison withALeakyBoot(String... others) {
        List<LogSource> logs = Stream.concat(Stream.of(others), Stream.of(SampleLog.boot(12000, 56)))
                .map(log -> LogSource.ofText("boot.log", log))
                .toList();
        return Bootsoak.builder().build().compare(logs).comparisons().get(0);
    }

    @Test
    void theReasonSaysWhatWasUsed() {
        assertThat(compare("120:26 120:28 120:-1 12000:6027").reason())
                .contains(
                        "'lost' went from 27 to 6027 on average: a growth of 6000,",
                        "No fixed cost shows",
                        "over 3 boots",
                        "Left out: 1 boot with");
        assertThat(compare("120:26 12000:56").reason())
                .contains("the fixed cost is about 26 frames")
                .doesNotContain("Left out", "average");
        assertThat(compare("120:26 12000:56").fit().ruledOut()).isNull();
    }

    @Test
    void theIntervalIsStudentsAtNinetyPercent() {
        // t(0.95, 2) = 2.920 and the pooled deviation is 7.071, so the margin is 20.6.
        assertThat(compare("120:20 120:30 12000:30 12000:40").reason()).contains("the mean is -10.6 to 30.6");
    }

    @Test
    void aPackCanExpectASlopeAndTakeSeveralPointsFromOneBoot(@TempDir Path folder) throws IOException {
        Path pack = Files.writeString(folder.resolve("ladder.rules"), """
                pack ladder
                event rung = "RUNG" with size, peak
                measure size for each size of rung = size
                measure peak for each size of rung = rung.peak
                growth peak over size {
                  tolerance 2
                  slope 1
                  span 3
                }
                """);
        Bootsoak ladder = Bootsoak.builder().pack(pack.toString()).build();

        assertThat(ladder.compare(List.of(LogSource.ofText("a", "RUNG size=256 peak=260\nRUNG size=768 peak=773\n")))
                        .comparisons())
                .extracting(Comparison::verdict)
                .containsExactly(Comparison.Kind.FIXED_COST);
        assertThat(ladder.compare(List.of(LogSource.ofText("a", "RUNG size=256 peak=260\nRUNG size=768 peak=800\n")))
                        .tokens())
                .containsExactly("peak_grows_with_size=28");
    }

    private static Comparison compare(String boots) {
        return compare(SOAK, boots);
    }

    private static Comparison compare(Bootsoak bootsoak, String boots) {
        AtomicInteger seeds = new AtomicInteger();
        List<LogSource> logs = Arrays.stream(boots.split(" "))
                .map(boot -> boot.split(":"))
                .map(boot -> LogSource.ofText(
                        "log",
                        "STRESS_SEED " + seeds.getAndIncrement() + "\n"
                                + SampleLog.typed(Long.parseLong(boot[0]), Long.parseLong(boot[1]))))
                .toList();
        return bootsoak.compare(logs).comparisons().get(0);
    }
}
