package dev.bootsoak.capture;

import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Deque;
import java.util.List;

/**
 * Sorts lines in one table-driven pass, so that only the few that can matter are parsed. It reads no value, and it may
 * pass too much but never too little.
 *
 * <p>The table is an Aho-Corasick automaton over the packs' literals, which ignores case and spaces.
 */
public final class Prefilter {
    public enum Sort {
        DROP,
        PARSE,
        /** Holds an escape, a control byte or non-ASCII, which may hide a literal. */
        CLEAN
    }

    private static final int FOUND = -1;
    private static final int UNCLEAN = -2;

    private static final int OTHER_CLASS = 0;
    private static final int UNCLEAN_CLASS = 1;
    private static final int SPACE_CLASS = 2;

    private final byte[] classes = new byte[256];
    private final int[] table;

    public Prefilter(Collection<String> literals) {
        List<byte[]> words = literals.stream()
                .map(literal -> ascii(literal.replaceAll("\\s", "")))
                .toList();
        int width = assignClasses(words);
        List<int[]> states = trie(words, width);
        linkFailures(states);
        table = new int[states.size() * width];
        for (int state = 0; state < states.size(); state++) {
            for (int column = 0; column < width; column++) {
                int next = column == SPACE_CLASS ? state : states.get(state)[column];
                table[state * width + column] =
                        column == UNCLEAN_CLASS ? UNCLEAN : next == FOUND ? FOUND : next * width;
            }
        }
    }

    public Sort sort(byte[] bytes, int start, int end) {
        int firstMessage = afterLeadingBrackets(bytes, start, end);
        int state = 0;
        for (int at = start; at < end; at++) {
            byte next = bytes[at];
            state = table[state + classes[next & 0xff]];
            if (state < 0) {
                return state == FOUND ? Sort.PARSE : Sort.CLEAN;
            }
            if (next == '[' && at >= firstMessage && mayOpenMessage(bytes, at + 1, end)) {
                return Sort.PARSE;
            }
        }
        return Sort.DROP;
    }

    public boolean mayMatter(Line clean) {
        byte[] bytes = ascii(clean.text());
        return sort(bytes, 0, bytes.length) != Sort.DROP;
    }

    /** Passes over {@code [HW][SYS]} or {@code [ 1.0][ T1]}, but not over a time or caller id that follows a tag. */
    private static int afterLeadingBrackets(byte[] bytes, int start, int end) {
        int at = start;
        boolean inPrefix = true;
        while (at + 2 < end && bytes[at] == '[') {
            boolean tag = isUpper(bytes[at + 1]) && !isDigit(bytes[at + 2]);
            if (!tag && !inPrefix) {
                return at;
            }
            int inside = skipSpaces(bytes, at + 1, end);
            inPrefix = inside < end && isDigit(bytes[inside]) && at == start;
            at = inside;
            while (at < end && (isUpper(bytes[at]) || isDigit(bytes[at]) || bytes[at] == '.' || bytes[at] == '_')) {
                at++;
            }
            if (at == end || bytes[at] != ']') {
                return at;
            }
            at++;
        }
        return at;
    }

    /** Whether what follows a bracket could be a tag, a caller id or a kernel time. */
    private static boolean mayOpenMessage(byte[] bytes, int from, int end) {
        int at = skipSpaces(bytes, from, end);
        if (at + 1 < end && isUpper(bytes[at])) {
            byte second = bytes[at + 1];
            return isUpper(second) || isDigit(second) || second == '_';
        }
        while (at < end && isDigit(bytes[at])) {
            at++;
        }
        return at < end && bytes[at] == '.';
    }

    private static int skipSpaces(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end && bytes[at] == ' ') {
            at++;
        }
        return at;
    }

    private static boolean isUpper(byte b) {
        return b >= 'A' && b <= 'Z';
    }

    private static boolean isDigit(byte b) {
        return b >= '0' && b <= '9';
    }

    /** The grammar takes a no-break space for a space. Any other character becomes a '?', in literals and lines alike. */
    private static byte[] ascii(String text) {
        return text.replace('\u00a0', ' ').getBytes(StandardCharsets.US_ASCII);
    }

    private int assignClasses(List<byte[]> words) {
        Arrays.fill(classes, (byte) UNCLEAN_CLASS);
        Arrays.fill(classes, ' ', '~' + 1, (byte) OTHER_CLASS);
        classes[' '] = SPACE_CLASS;
        classes['\t'] = SPACE_CLASS;
        int width = SPACE_CLASS + 1;
        for (byte[] word : words) {
            for (byte letter : word) {
                if (classes[letter] == OTHER_CLASS) {
                    classes[Character.toLowerCase(letter)] = (byte) width;
                    classes[Character.toUpperCase(letter)] = (byte) width;
                    width++;
                }
            }
        }
        return width;
    }

    private List<int[]> trie(List<byte[]> words, int width) {
        List<int[]> states = new ArrayList<>();
        states.add(new int[width]);
        for (byte[] word : words) {
            int state = 0;
            for (int i = 0; i < word.length && state != FOUND; i++) {
                int[] row = states.get(state);
                int column = classes[word[i]];
                if (i == word.length - 1) {
                    row[column] = FOUND;
                } else if (row[column] == 0) {
                    row[column] = states.size();
                    states.add(new int[width]);
                }
                state = row[column];
            }
        }
        return states;
    }

    /** Fills each missing transition with that of the longest suffix that is also a state. */
    private static void linkFailures(List<int[]> states) {
        int[] suffix = new int[states.size()];
        Deque<Integer> open = new ArrayDeque<>();
        Arrays.stream(states.get(0)).filter(next -> next > 0).forEach(open::add);
        while (!open.isEmpty()) {
            int state = open.remove();
            int[] row = states.get(state);
            int[] fallback = states.get(suffix[state]);
            for (int column = 0; column < row.length; column++) {
                if (row[column] == 0 || fallback[column] == FOUND) {
                    row[column] = fallback[column];
                } else if (row[column] != FOUND) {
                    suffix[row[column]] = fallback[column];
                    open.add(row[column]);
                }
            }
        }
    }
}
