package dev.bootsoak.capture;

import java.nio.charset.StandardCharsets;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Sorts lines in one table-driven pass, so that only the few that can matter are parsed. It reads no value, and it may
 * pass too much but never too little.
 *
 * <p>The table is an Aho-Corasick automaton over the cues' literals, which ignores case and spaces.
 *
 * @param columns the column of each byte
 * @param table a row for each state. An entry is the offset of the next row, inverted if a literal ends there
 * @param ending for each state, the cues whose literals end there
 */
@SuppressWarnings("ArrayRecordComponent") // A record, so that a snapshot can hold it. Nothing compares two.
public record Prefilter(int[] columns, int width, int[] table, List<List<Cue>> ending) {
    public enum Sort {
        DROP,
        PARSE,
        /** Holds an escape, a control byte or non-ASCII, which may hide a literal. */
        CLEAN
    }

    /** One reason to parse a line. */
    public interface Cue {
        /** Every line that gives this reason holds at least one of these. */
        List<String> literals();

        /** A closer look at a line that does, because words such as "task" are in many. */
        boolean mayBeIn(String line);
    }

    static final int UNCLEAN = Integer.MIN_VALUE;

    /** Each look reads the whole line, so a bound keeps the time linear. */
    private static final int MOST_LOOKS = 8;

    public static Prefilter of(List<Cue> cues) {
        return new PrefilterBuilder(cues).build();
    }

    public Sort sort(byte[] bytes, int start, int end) {
        return sort(bytes, start, end, null);
    }

    public boolean mayMatter(Line clean) {
        byte[] bytes = ascii(clean.text());
        return sort(bytes, 0, bytes.length, clean.text()) != Sort.DROP;
    }

    private Sort sort(byte[] bytes, int start, int end, @Nullable String decoded) {
        int firstMessage = Brackets.afterLeading(bytes, start, end);
        String text = decoded;
        int looks = 0;
        int row = 0;
        for (int at = start; at < end; at++) {
            byte next = bytes[at];
            row = table[row + columns[next & 0xff]];
            if (row < 0) {
                if (row == UNCLEAN) {
                    return Sort.CLEAN;
                }
                row = ~row;
                text = text != null ? text : new String(bytes, start, end - start, StandardCharsets.ISO_8859_1);
                if (++looks > MOST_LOOKS || hasCue(ending.get(row / width), text)) {
                    return Sort.PARSE;
                }
            }
            if (next == '[' && at >= firstMessage && Brackets.mayOpenMessage(bytes, at + 1, end)) {
                return Sort.PARSE;
            }
        }
        return Sort.DROP;
    }

    private static boolean hasCue(List<Cue> cues, String text) {
        for (int i = 0; i < cues.size(); i++) {
            if (cues.get(i).mayBeIn(text)) {
                return true;
            }
        }
        return false;
    }

    /** The grammar takes a no-break space for a space. Any other character becomes a '?', in literals and lines alike. */
    static byte[] ascii(String text) {
        return text.replace('\u00a0', ' ').getBytes(StandardCharsets.US_ASCII);
    }
}
