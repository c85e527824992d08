package dev.bootsoak.read.fast;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicInteger;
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
        List<byte[]> lines = Stream.generate(() -> word(random)).limit(2000).toList();

        for (int round = 0; round < 10; round++) {
            lines.forEach(line -> known.search(line, 0, line.length));
        }

        assertThat(searches.get()).isBetween(lines.size(), 2 * lines.size());
    }

    private static byte[] word(Random random) {
        return new String(random.ints(20, 'g', 'z').toArray(), 0, 20).getBytes(StandardCharsets.US_ASCII);
    }
}
