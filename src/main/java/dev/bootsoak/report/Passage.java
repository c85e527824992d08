package dev.bootsoak.report;

import java.util.List;
import java.util.stream.Collectors;

/** A printable paragraph, or some lines of a log. Formats set the two differently. */
record Passage(boolean isLog, String text) {
    static String join(List<Passage> passages) {
        return passages.stream().map(Passage::text).collect(Collectors.joining("\n"));
    }
}
