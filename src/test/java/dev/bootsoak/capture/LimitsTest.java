package dev.bootsoak.capture;

import static dev.bootsoak.Judging.BUILT_IN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.LinuxLog;
import dev.bootsoak.SampleLog;
import dev.bootsoak.report.JsonReport;
import dev.bootsoak.report.Report;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Verdict;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LimitsTest {
    private static final String LOG = SampleLog.typed(120, 26).repeat(2);

    @ParameterizedTest
    @CsvSource({
        "LINE_LENGTH, 47, 'a: line 3 has more than 46 bytes; to allow more, pass --limit line-length=N'",
        "NUMBER_LENGTH, 6, 'a: a number on line 1 has more than 5 digits; to allow more, pass --limit number-length=N'",
        "BOOTS, 2, 'a holds more than 1 boots; to allow more, pass --limit boots=N'",
        "DECOMPRESSED_SIZE, 202, 'a unpacks to more than 201 bytes; to allow more, pass --limit decompressed-size=N'"
    })
    void inputAtALimitIsReadAndInputPastItIsRefused(Limit limit, long enough, String message) throws IOException {
        List<LogSource> log = List.of(LogSource.ofBytes("a", CaptureFormsTest.pack(LOG.getBytes(UTF_8), "gz")));

        assertThat(Bootsoak.builder().limit(limit, enough).build().check(log).verdict())
                .isEqualTo(Verdict.PASS);
        assertThatThrownBy(() ->
                        Bootsoak.builder().limit(limit, enough - 1).build().check(log))
                .isInstanceOf(LogException.class)
                .hasMessage(message);
    }

    @Test
    void anEndlessLineIsRefused() {
        LogSource endless = new LogSource("a", null, () -> new InputStream() {
            @Override
            public int read() {
                return 'x';
            }
        });

        assertThatThrownBy(() -> Bootsoak.builder().build().check(List.of(endless)))
                .hasMessageContaining("line-length");
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "xz", "bzip2", "zstd"})
    void anArchiveCutAtAnyByteNeverPasses(String format) throws IOException {
        byte[] whole = CaptureFormsTest.pack(LOG.getBytes(UTF_8), format);
        for (int end = 0; end < whole.length; end++) {
            try {
                assertThat(BUILT_IN.boots(Arrays.copyOf(whole, end)))
                        .extracting(BootResult::verdict)
                        .containsOnly(Verdict.INCONCLUSIVE);
            } catch (LogException refused) {
                assertThat(refused).hasMessageContaining("cut or damaged archive");
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"gz", "xz", "bzip2", "zstd"})
    void archivesJoinedWithCatAreReadToTheEnd(String format) throws IOException {
        ByteArrayOutputStream joined = new ByteArrayOutputStream();
        joined.write(CaptureFormsTest.pack(SampleLog.boot(120, 26).getBytes(UTF_8), format));
        joined.write(CaptureFormsTest.pack("[LOG][FATAL] late\n".getBytes(UTF_8), format));

        assertThat(BUILT_IN.boots(joined.toByteArray()).get(0).tokens()).containsExactly("panic");
    }

    @Test
    void randomBytesAreInconclusive() {
        byte[] noise = new byte[200_000];
        new Random(7).nextBytes(noise);

        assertThat(BUILT_IN.boots(noise)).extracting(BootResult::verdict).containsExactly(Verdict.INCONCLUSIVE);
    }

    @Test
    void aFloodOfFaultsGivesASmallReportThatCountsTheRest() {
        String flood = IntStream.range(0, 12_000)
                .mapToObj(n -> "WARNING: CPU: 0 PID: 1 at mm/x.c:" + n + " f+0x1/0x2\n"
                        + (n < 25 ? "g+0x1/0x2\n".repeat(50) : ""))
                .collect(Collectors.joining());
        Report report = Bootsoak.builder().build().check(List.of(LogSource.ofText("a", LinuxLog.BOOT + flood)));

        assertThat(report.boots().get(0).findings()).hasSize(25);
        assertThat(report.boots().get(0).omitted()).isEqualTo(12_000 - 25);
        assertThat(report.boots().get(0).findings())
                .allMatch(finding -> finding.evidence().size() == 1 + 40);
        assertThat(JsonReport.render(report)).hasSizeLessThan(300_000);
    }

    @Test
    void aFolderGivesItsLogsInNameOrder(@TempDir Path folder) throws IOException {
        Files.createDirectories(folder.resolve("night/.git"));
        for (String name : List.of("b.log", "a.txt", "night/c.gz", "night/.git/HEAD", "report.json", "README.md")) {
            Files.createFile(folder.resolve(name));
        }

        assertThat(LogSource.at(folder))
                .extracting(log -> folder.relativize(log.file()).toString())
                .containsExactly("a.txt", "b.log", "night/c.gz");
        assertThatThrownBy(() -> LogSource.at(Files.createDirectory(folder.resolve("none"))))
                .hasMessageEndingWith("holds no logs");
    }
}
