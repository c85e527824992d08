package dev.bootsoak.read.match;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Arrays;
import java.util.Random;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;

class FuzzyTextTest {
    @Test
    void aPhraseIsAsFarAsLevenshteinsTableSays() {
        Random random = new Random(7);
        for (int round = 0; round < 3000; round++) {
            String phrase = letters(random, 1 + random.nextInt(Long.SIZE));
            String line = letters(random, random.nextInt(90));

            assertThat(FuzzyText.of(phrase).distanceWithin("#" + line + "#", 1, line.length() + 1))
                    .as(phrase + " in " + line)
                    .isEqualTo(fewestEdits(phrase, line));
        }
    }

    private static int fewestEdits(String phrase, String line) {
        int[] row = new int[line.length() + 1];
        for (int i = 0; i < phrase.length(); i++) {
            int[] above = row.clone();
            row[0] = i + 1;
            for (int j = 0; j < line.length(); j++) {
                int replace = above[j] + (phrase.charAt(i) == line.charAt(j) ? 0 : 1);
                row[j + 1] = Math.min(replace, 1 + Math.min(row[j], above[j + 1]));
            }
        }
        return Arrays.stream(row).min().orElseThrow();
    }

    private static String letters(Random random, int length) {
        return random.ints(length, 0, 4)
                .mapToObj(i -> "ab_\u00e9".substring(i, i + 1))
                .collect(Collectors.joining());
    }
}
