package dev.bootsoak.pack;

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

    /** Levenshtein's table, a row at a time. */
    private static int distance(String first, String second) {
        String a = first.toLowerCase(Locale.ROOT);
        String b = second.toLowerCase(Locale.ROOT);
        int[] row = IntStream.rangeClosed(0, b.length()).toArray();
        for (int i = 1; i <= a.length(); i++) {
            int diagonal = row[0];
            row[0] = i;
            for (int j = 1; j < row.length; j++) {
                int replace = diagonal + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                diagonal = row[j];
                row[j] = Math.min(replace, Math.min(row[j], row[j - 1]) + 1);
            }
        }
        return row[b.length()];
    }
}
