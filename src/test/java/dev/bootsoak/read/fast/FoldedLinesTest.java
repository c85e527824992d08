package dev.bootsoak.read.fast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.capture.LogSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class FoldedLinesTest {
    private final Map<String, Contents> byText = new HashMap<>();

    @ParameterizedTest
    @CsvSource({"2000, 1", "10000, 2"})
    void recurringFillerIsSearchedOnceOrAmongManyKindsTwice(int kinds, int mostSearches) {
        AtomicInteger searches = new AtomicInteger();
        FoldedLines known = new FoldedLines(line -> {
            searches.incrementAndGet();
            return Contents.NOTHING;
        });
        Random random = new Random(20_261_229);
        List<byte[]> lines =
                Stream.generate(() -> word(random, 20)).limit(kinds).toList();

        for (int round = 0; round < 10; round++) {
            lines.forEach(line -> known.search(line, 0, line.length));
        }

        assertThat(searches.get()).isBetween(kinds, mostSearches * kinds);
    }

    @Test
    void aBlockNeverAnswersForOtherBytes() {
        FoldedLines known = new FoldedLines(this::prefilter);
        Random random = new Random(20_261_230);
        for (int round = 0; round < 200; round++) {
            LineScanner.scan(inSmallParts(randomLog(random), random), Limits.DEFAULT, log -> {
                switch (random.nextInt(10)) {
                    case 0, 1, 2 -> {
                        Contents next = known.moveToContents(log, new LineCopy());
                        assertThat(next).isIn(null, prefilter(bytesOf(log)));
                    }
                    case 3 -> known.search(word(random, 100), 0, 100);
                    case 4, 5 -> assertThat(known.search(log)).isSameAs(prefilter(bytesOf(log)));
                    default -> {}
                }
            });
        }
    }

    @Test
    void onlyFillerIsDroppedAndTheOtherLinesKeepTheirPlaces() {
        FoldedLines known = new FoldedLines(this::prefilter);
        Random random = new Random(20_261_231);
        AtomicInteger reached = new AtomicInteger();
        for (int round = 0; round < 200; round++) {
            byte[] bytes = randomLog(random);
            List<String> all = new ArrayList<>();
            List<String> kept = new ArrayList<>();

            LineScanner.scan(inSmallParts(bytes, random), Limits.DEFAULT, log -> addUnlessFiller(log, all));
            LineScanner.scan(inSmallParts(bytes, random), Limits.DEFAULT, log -> {
                addUnlessFiller(log, kept);
                while (known.moveToContents(log, new LineCopy()) != null) {
                    addUnlessFiller(log, kept);
                    reached.incrementAndGet();
                }
            });

            assertThat(kept).isEqualTo(all);
        }
        assertThat(reached.get()).isGreaterThan(1000);
    }

    @Test
    void aLineHasOneHashWhereverItStarts() {
        byte[] line = "usb 1-1: new high-speed USB device\r\n".getBytes(StandardCharsets.US_ASCII);
        FoldedBlock block = new FoldedBlock(1024);
        Set<Integer> hashes = new HashSet<>();
        for (int before = 0; before < 600; before++) {
            ByteArrayOutputStream text = new ByteArrayOutputStream();
            text.writeBytes(("x".repeat(before) + "\n").getBytes(StandardCharsets.US_ASCII));
            text.writeBytes(line);
            block.fold(text.toByteArray(), 0, text.size());
            hashes.add(block.hash(1));
        }

        assertThat(hashes).hasSize(1);
    }

    @Test
    void aFullTableStartsAfreshAndStillAnswersRightly() {
        FoldedLines known = new FoldedLines(this::prefilter);
        Random random = new Random(20_270_101);
        for (int length : new int[] {6, 500}) {
            for (int lines = 0; lines < (length == 6 ? 70_000 : 20_000); lines++) {
                byte[] line = word(random, length);
                line[0] = 'z';
                known.search(line, 0, length);

                assertThat(known.search(line, 0, length)).isSameAs(prefilter(line));
            }
        }
    }

    /** A line holds something if it starts with a z. */
    private Contents prefilter(byte[] line) {
        String text = new String(line, StandardCharsets.US_ASCII);
        if (text.contains("\r")) {
            return Contents.UNCLEAN;
        }
        return text.startsWith("z") ? byText.computeIfAbsent(text, any -> new Contents()) : Contents.NOTHING;
    }

    private void addUnlessFiller(LineScanner log, List<String> into) {
        if (log.start() == log.end() || prefilter(bytesOf(log)) != Contents.NOTHING) {
            into.add(log.number() + " " + log.index() + " " + log.clean().text());
        }
    }

    private static byte[] bytesOf(LineScanner log) {
        return Arrays.copyOfRange(log.bytes(), log.start(), log.end());
    }

    /** Folding leaves these letters alone. Lines with the same eight-byte pieces in another order have the same hash. */
    private static byte[] randomLog(Random random) {
        List<String> pieces = List.of("gggggggg", "hhhhhhhh", "zzzzzzzz", "i", "j".repeat(250));
        List<String> lineEnds = List.of("\n", "\r\n", "\r\r\n", "\r", "\n\r");
        String usualEnd = lineEnds.get(random.nextInt(lineEnds.size()));
        StringBuilder log = new StringBuilder();
        for (int lines = 1 + random.nextInt(200); lines > 0; lines--) {
            random.ints(random.nextInt(4), 0, pieces.size()).forEach(piece -> log.append(pieces.get(piece)));
            log.append(random.nextInt(10) > 0 ? usualEnd : lineEnds.get(random.nextInt(lineEnds.size())));
        }
        return log.toString().getBytes(StandardCharsets.US_ASCII);
    }

    private static LogSource inSmallParts(byte[] log, Random random) {
        return new LogSource("test.log", null, () -> new ByteArrayInputStream(log) {
            @Override
            public synchronized int read(byte[] into, int from, int length) {
                return super.read(into, from, Math.min(length, 1 + random.nextInt(random.nextBoolean() ? 100 : 5000)));
            }
        });
    }

    private static byte[] word(Random random, int length) {
        return new String(random.ints(length, 'g', 'z').toArray(), 0, length).getBytes(StandardCharsets.US_ASCII);
    }
}
