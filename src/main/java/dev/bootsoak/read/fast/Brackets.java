package dev.bootsoak.read.fast;

import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;

/** Tells the brackets that lead a line from one that may start a second message in it. */
final class Brackets {
    /** A tag, a kernel time or a caller id. Other text in brackets is a message, which the next bracket may cut. */
    private static final Pattern PREFIX = Pattern.compile("\\[([A-Z][A-Z\\d_]++| *+(\\d++\\.|[TC])\\d++)]");

    private Brackets() {}

    /** Passes over {@code [HW][SYS]} or {@code [ 1.0][ T1]}, but not over a time or caller id that follows a tag. */
    static int afterLeading(byte[] bytes, int start, int end) {
        int at = start;
        boolean inPrefix = false;
        while (at + 2 < end && bytes[at] == '[') {
            boolean tag = isUpper(bytes[at + 1]) && !isDigit(bytes[at + 2]);
            int inside = skipSpaces(bytes, at + 1, end);
            if (!tag && at > start && !(inPrefix && inside < end && isUpper(bytes[inside]))) {
                return at;
            }
            inPrefix = inside < end && isDigit(bytes[inside]) && at == start;
            int close = skipName(bytes, inside, end);
            if (close + 1 >= end || bytes[close] != ']' || bytes[close + 1] != '[' || !isPrefix(bytes, at, close + 1)) {
                return close;
            }
            at = close + 1;
        }
        return at;
    }

    private static boolean isPrefix(byte[] bytes, int from, int to) {
        return PREFIX.matcher(new String(bytes, from, to - from, StandardCharsets.US_ASCII))
                .matches();
    }

    /** Whether what follows a bracket could be a tag, a caller id or a kernel time. */
    static boolean mayOpenMessage(byte[] bytes, int from, int end) {
        int at = skipSpaces(bytes, from, end);
        if (at < end && isUpper(bytes[at])) {
            int close = skipName(bytes, at, end);
            return close > at + 1 && close < end && bytes[close] == ']';
        }
        while (at < end && isDigit(bytes[at])) {
            at++;
        }
        return at < end && bytes[at] == '.';
    }

    /** Passes over a tag's name, a caller id or a time. */
    private static int skipName(byte[] bytes, int from, int end) {
        int at = from;
        while (at < end && (isUpper(bytes[at]) || isDigit(bytes[at]) || bytes[at] == '.' || bytes[at] == '_')) {
            at++;
        }
        return at;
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
}
