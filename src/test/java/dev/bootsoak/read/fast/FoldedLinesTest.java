package dev.bootsoak.read.fast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.capture.LogSource;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FoldedLinesTest {
    @Test
    void recurringFillerIsSearchedAtMostTwice() {
        AtomicInteger searches = new AtomicInteger();
        FoldedLines known = new FoldedLines(line -> {
            searches.incrementAndGet();
            return Contents.NOTHING;
        });
        Random random = new Random(20_261_229);
        List<byte[]> lines = Stream.generate(() -> word(random, 20)).limit(2000).toList();

        for (int round = 0; round < 10; round++) {
            lines.forEach(line -> known.search(line, 0, line.length));
        }

        assertThat(searches.get()).isBetween(lines.size(), 2 * lines.size());
    }

    @Test
    void aBlockNeverAnswersForOtherBytes() {
        Map<String, Contents> byText = new HashMap<>();
        Function<byte[], Contents> prefilter =
                line -> byText.computeIfAbsent(new String(line, StandardCharsets.US_ASCII), any -> new Contents());
        FoldedLines known = new FoldedLines(prefilter);
        Random random = new Random(20_261_230);
        for (int round = 0; round < 200; round++) {
            LineScanner.scan(inSmallParts(random), Limits.DEFAULT, log -> {
                switch (random.nextInt(10)) {
                    case 0, 1, 2 -> known.dropFollowing(log);
                    case 3 -> known.search(word(random, 100), 0, 100);
                    case 4, 5 ->
                        assertThat(known.search(log))
                                .isSameAs(prefilter.apply(Arrays.copyOfRange(log.bytes(), log.start(), log.end())));
                    default -> {}
                }
            });
        }
    }

    /** Lines of letters that folding leaves alone, read a few at a time. */
    private static LogSource inSmallParts(Random random) {
        ByteArrayOutputStream log = new ByteArrayOutputStream();
        for (int lines = 1 + random.nextInt(60); lines > 0; lines--) {
            log.writeBytes(word(random, 1 + random.nextInt(80)));
            log.write('\n');
        }
        return new LogSource("test.log", null, () -> new ByteArrayInputStream(log.toByteArray()) {
            @Override
            public synchronized int read(byte[] into, int from, int length) {
                return super.read(into, from, Math.min(length, 1 + random.nextInt(random.nextBoolean() ? 100 : 500)));
            }
        });
    }

    private static byte[] word(Random random, int length) {
        return new String(random.ints(length, 'g', 'z').toArray(), 0, length).getBytes(StandardCharsets.US_ASCII);
    }
}
