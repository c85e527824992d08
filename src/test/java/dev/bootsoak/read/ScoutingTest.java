package dev.bootsoak.read;

import static dev.bootsoak.read.RandomLogs.pick;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootsoak.LinuxLog;
import dev.bootsoak.capture.Fingerprint;
import dev.bootsoak.capture.Limit;
import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.pack.PackSet;
import dev.bootsoak.pack.load.BuiltInPacks;
import dev.bootsoak.read.LogReader.Depth;
import dev.bootsoak.read.boot.Boot;
import dev.bootsoak.read.fast.Scouting;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.Executor;
import org.apache.commons.io.input.ProxyInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A log that scouts share must read as it does line by line. */
class ScoutingTest {
    private static final PackSet PACKS = new PackSet(BuiltInPacks.stored().inOrder(), List.of());
    private static final LogReader FAST = new LogReader(PACKS, Limits.DEFAULT, Depth.RULES);
    private static final LogReader SLOW = new LogReader(PACKS, Limits.DEFAULT, Depth.EVERY_LINE);

    /** The scout takes every part before the reader goes on, so each run of a test is the same. */
    private static final Executor AT_ONCE = Runnable::run;

    private static final String BANNER = "[    0.000000] Linux version 6.1.0\n";
    private static final String FILLER = "[    1.000000] br0: port 1 up\n";
    private static final String COUNTED = "[    1.000000] Freeing unused kernel memory: 2612K\n";

    @TempDir
    Path folder;

    @Test
    void randomLogsReadTheSameWhereverThePartsEnd() throws IOException {
        Random random = new Random(20_270_101);
        for (int round = 0; round < 60; round++) {
            StringBuilder text = new StringBuilder(pick(List.of("", "\ufeff"), random));
            for (int boots = 1 + random.nextInt(2); boots > 0; boots--) {
                text.append(random.nextBoolean() ? LongLogs.withRuns(random) : LongLogs.withFiller(random));
                text.append(RandomLogs.log(random));
            }
            LogSource log = file(text.toString());
            List<Boot> expected = boots(SLOW, log, Scouting.NONE);
            long part = 200 + random.nextInt(1 << (8 + random.nextInt(7)));
            Scouting onThreads = new Scouting(3, Scouting.onThreads(3).executor(), part);

            assertThat(boots(FAST, log, new Scouting(1, AT_ONCE, part)))
                    .as("round " + round)
                    .isEqualTo(expected);
            assertThat(boots(FAST, log, onThreads)).as("round " + round).isEqualTo(expected);
        }
    }

    @Test
    void theReaderJumpsOverWhatAScoutSkippedAndStillSeesAnOops() throws IOException {
        String flood = (FILLER.repeat(20) + COUNTED).repeat(60);
        LogSource log = file(BANNER + flood + LinuxLog.OOPS + flood);
        long[] read = {0};
        LogSource watched = new LogSource(log.name(), log.file(), () -> {
            boolean isReader = read[0] == 0;
            return new ProxyInputStream(log.opener().open()) {
                @Override
                protected void afterRead(int count) {
                    read[0] += isReader ? count : 0;
                }
            };
        });

        assertThat(boots(FAST, watched, new Scouting(1, AT_ONCE, 10_000))).isEqualTo(boots(FAST, log, Scouting.NONE));
        assertThat(read[0]).isLessThan(Files.size(log.file()) * 3 / 4);
    }

    @Test
    void aLaterSystemMayQuoteWhatTheScoutCounted() throws IOException {
        LogSource log = file("[BOOT] VibeOS UEFI Bootloader M2\n" + FILLER.repeat(100) + BANNER + FILLER.repeat(100)
                + "Kernel command line: STRESS_OK rounds=120\n".repeat(200));

        assertThat(boots(FAST, log, new Scouting(1, AT_ONCE, 1000))).isEqualTo(boots(SLOW, log, Scouting.NONE));
    }

    @Test
    void aJumpMayLandOnAnEmptyLine() throws IOException {
        LogSource log = file("idle\r\n\r\n".repeat(500) + LinuxLog.OOPS);

        for (int part = 1000; part < 1008; part++) {
            assertThat(boots(FAST, log, new Scouting(1, AT_ONCE, part))).isEqualTo(boots(SLOW, log, Scouting.NONE));
        }
    }

    @Test
    void theFirstValuesAreTheOnesKept() throws IOException {
        Limits limits = Limits.DEFAULT.with(Limit.DISTINCT_VALUES, 2);
        String line = "STRESS_OK rounds=%d\n";
        LogSource log = file(line.formatted(101)
                + line.formatted(102)
                + FILLER.repeat(200)
                + (line.formatted(101) + line.formatted(103)).repeat(100));

        assertThat(boots(new LogReader(PACKS, limits, Depth.RULES), log, new Scouting(1, AT_ONCE, 1000)))
                .isEqualTo(boots(new LogReader(PACKS, limits, Depth.EVERY_LINE), log, Scouting.NONE));
    }

    @Test
    void aFingerprintGetsEveryLine() throws IOException {
        LogSource log = file(FILLER.repeat(200));
        Fingerprint scouted = new Fingerprint();
        Fingerprint whole = new Fingerprint();

        FAST.read(log, scouted, new Scouting(1, AT_ONCE, 1000), boot -> {});
        SLOW.read(log, whole, boot -> {});

        assertThat(scouted.value()).isEqualTo(whole.value());
    }

    @Test
    void aLineThatIsTooLongGetsItsOwnNumber() throws IOException {
        LogReader reader = new LogReader(PACKS, Limits.DEFAULT.with(Limit.LINE_LENGTH, 600), Depth.RULES);
        LogSource log = file(FILLER.repeat(200) + "x".repeat(700) + "\n" + FILLER.repeat(200));

        assertThatThrownBy(() -> boots(reader, log, new Scouting(1, AT_ONCE, 2000)))
                .hasMessageContaining("line 201 has");
    }

    @Test
    void aFileThatTookTheLogsNameHidesNothing() throws IOException {
        String padding = "x".repeat(LinuxLog.OOPS.length() - 1) + "\n";
        String flood = FILLER.repeat(200);
        Path other = Files.writeString(folder.resolve("other.log"), BANNER + flood + padding + flood);
        LogSource log = file(BANNER + flood + LinuxLog.OOPS + flood);
        List<Boot> expected = boots(SLOW, log, Scouting.NONE);
        Executor afterRotation = scout -> {
            try {
                Files.move(other, log.file(), StandardCopyOption.REPLACE_EXISTING);
            } catch (IOException problem) {
                throw new AssertionError(problem);
            }
            scout.run();
        };

        assertThat(boots(FAST, log, new Scouting(1, afterRotation, 4000))).isEqualTo(expected);
    }

    @Test
    void aFileThatShrinksIsRefused() throws IOException {
        LogSource log = file(FILLER.repeat(500));
        Executor beforeTruncation = scout -> {
            scout.run();
            try (FileChannel file = FileChannel.open(log.file(), StandardOpenOption.WRITE)) {
                file.truncate(9000);
            } catch (IOException problem) {
                throw new AssertionError(problem);
            }
        };

        assertThatThrownBy(() -> boots(FAST, log, new Scouting(1, beforeTruncation, 4000)))
                .hasMessageEndingWith("became shorter while it was read");
    }

    /** It comes in short reads, so that a part spans several, as it does in a long log. */
    private LogSource file(String text) throws IOException {
        Path file = Files.writeString(folder.resolve("test.log"), text);
        return new LogSource(file.toString(), file, () -> new ProxyInputStream(Files.newInputStream(file)) {
            @Override
            public int read(byte[] into, int from, int length) throws IOException {
                return super.read(into, from, Math.min(length, 700));
            }
        });
    }

    private static List<Boot> boots(LogReader reader, LogSource log, Scouting scouting) {
        List<Boot> boots = new ArrayList<>();
        reader.read(log, null, scouting, boots::add);
        return boots;
    }
}
