package dev.bootsoak.read.syntax;

import dev.bootsoak.capture.Line;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A line as the grammar reads it.
 *
 * @param bodyStart the offset after the prefixes and the one space that ends them
 * @param timed whether the kernel stamped it, which makes it the start of a message
 * @param listed whether it has the prefix of {@code dmesg -x}, and so comes from a listing of the kernel's buffer
 * @param stampAt the last prefix that holds a time
 * @param label where a prefix names the writer, as {@code host sshd[7]:} does
 * @param bits see {@link Atom#bit}
 */
public record ParsedLine(
        Line line,
        int bodyStart,
        boolean timed,
        boolean listed,
        @Nullable Span stampAt,
        @Nullable Span label,
        List<Atom> atoms,
        long bits) {
    /** Stands for the time of a line that printk did not stamp. */
    public static final long NO_TIME = -1;

    /** Stands for the time of a line in a listing that leaves the times out. Its original may be any earlier line. */
    public static final long ANY_TIME = -2;

    /** Six digits after the point tell printk's time from that of a capture tool. */
    private static final Pattern PRINTK_TIME =
            Pattern.compile("\\[ *(\\d{1,12})\\.(\\d{6})[ \\]]|\\d+,\\d+,(\\d{1,18}),");

    public record Span(int start, int end) {}

    public @Nullable String stamp() {
        return stampAt == null ? null : line.text().substring(stampAt.start, stampAt.end);
    }

    /** The microseconds since boot at which printk logged the line, whichever way it is spelled. */
    public long printkTime() {
        Matcher time =
                timed && stampAt != null ? PRINTK_TIME.matcher(line.text()).region(stampAt.start, stampAt.end) : null;
        if (time == null || !time.find()) {
            return listed ? ANY_TIME : NO_TIME;
        }
        return Long.parseLong(time.group(3) != null ? time.group(3) : time.group(1) + time.group(2));
    }

    /** For a text that was taken from behind a kernel timestamp. */
    public ParsedLine timedIf(boolean stamped) {
        return new ParsedLine(line, bodyStart, timed || stamped, listed, stampAt, label, atoms, bits);
    }

    /** The parse of a line that has its prefixes and atoms in the same places as this one. */
    public ParsedLine on(Line other) {
        return new ParsedLine(other, bodyStart, timed, listed, stampAt, label, Atom.on(other, atoms), Atom.ANY_BITS);
    }
}
