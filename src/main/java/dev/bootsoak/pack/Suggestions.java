package dev.bootsoak.pack;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a mistyped name was meant to be. */
public final class Suggestions {
    private Suggestions() {}

    /** "; did you mean 'x'?" if a candidate is close, else nothing. */
    public static String didYouMean(String typed, Collection<String> candidates) {
        int allowed = typed.length() < 4 ? 1 : Math.max(2, typed.length() / 4);
        return candidates.stream()
                .filter(candidate -> distance(typed, candidate) <= allowed)
                .min(Comparator.comparingInt(candidate -> distance(typed, candidate)))
                .map(name -> "; did you mean '" + name + "'?")
                .orElse("");
    }

    private static int distance(String first, String second) {
        return LevenshteinDistance.getDefaultInstance()
                .apply(first.toLowerCase(Locale.ROOT), second.toLowerCase(Locale.ROOT));
    }
}
