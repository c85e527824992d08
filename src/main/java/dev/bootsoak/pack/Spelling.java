package dev.bootsoak.pack;

import java.util.Arrays;
import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;

/** Finds what a mistyped name was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** "; did you mean 'x'?" if a candidate is close, else nothing. */
    public static String suggestion(String typed, Collection<String> candidates) {
        return closest(typed, candidates)
                .map(name -> "; did you mean '" + name + "'?")
                .orElse("");
    }

    static Optional<String> closest(String typed, Collection<String> candidates) {
        int allowed = typed.length() < 4 ? 1 : Math.max(2, typed.length() / 4);
        return candidates.stream()
                .filter(candidate -> distance(typed, candidate) <= allowed)
                .min(Comparator.comparingInt(candidate -> distance(typed, candidate)));
    }

    /** The fewest edits that make the phrase a part of the text. */
    public static int distanceWithin(String phrase, String text) {
        return Arrays.stream(lastRow(phrase, text, new int[text.length() + 1]))
                .min()
                .orElseThrow();
    }

    private static int distance(String first, String second) {
        int[] row = IntStream.rangeClosed(0, second.length()).toArray();
        return lastRow(first.toLowerCase(Locale.ROOT), second.toLowerCase(Locale.ROOT), row)[second.length()];
    }

    /** Levenshtein's table, from a first row that says what skipping the start of {@code b} costs. */
    private static int[] lastRow(String a, String b, int[] row) {
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row;
    }
}
