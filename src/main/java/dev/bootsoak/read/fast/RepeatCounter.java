package dev.bootsoak.read.fast;

import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.read.boot.SkippedLines;
import dev.bootsoak.read.syntax.Position;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;

/**
 * Counts the lines of one {@link Shape} in a log.
 *
 * <p>In a run of such lines few of the digits change. So it compares the log with a block of copies of the line, and
 * where a digit differs, copies that column of the log into the block.
 */
final class RepeatCounter {
    private static final int LINES_IN_BLOCK = 64;

    /** Past this, what was counted goes to the boot, so that memory does not grow with the log. */
    private static final int MOST_GROUPS = 1024;

    /** The lines that have the same values. */
    private static final class Group {
        final Position first;
        final LineCopy last = new LineCopy();
        long count;

        Group(Position first) {
            this.first = first;
        }
    }

    private final Shape shape;
    private final Numbers numbers;
    private final Map<Numbers, Group> groups = new HashMap<>();
    private byte[] block = {};

    RepeatCounter(Shape shape) {
        this.shape = shape;
        this.numbers = new Numbers(shape.numbers());
    }

    int groups() {
        return groups.size();
    }

    /** If the line has the shape, counts it and those like it that follow, and leaves the cursor on the last. */
    boolean count(LineScanner log) {
        if (log.end() - log.start() != shape.line().length
                || !shape.fits(log.bytes(), log.start())
                || !admits(log, log.start())) {
            return false;
        }
        int following = countFollowing(log);
        if (numbers.isEmpty()) {
            add(log, following);
            return true;
        }
        add(log, 0);
        for (int stride = log.stride(); following > 0 && admits(log, log.start() + stride); following--) {
            log.skip(1);
            add(log, 0);
        }
        return true;
    }

    /** Adds the lines that were counted since the last call. */
    void takeCounted(List<SkippedLines> into) {
        groups.forEach((values, group) -> into.add(new SkippedLines(
                values.events(),
                group.first,
                Objects.requireNonNullElse(group.last.take(), group.first),
                group.count)));
        groups.clear();
    }

    private boolean admits(LineScanner log, int start) {
        return groups.size() < MOST_GROUPS && numbers.read(log.bytes(), start);
    }

    /** Counts the current line and that many more, which have the values that were read last. */
    private void add(LineScanner log, int more) {
        Group group = groups.get(numbers);
        if (group == null) {
            group = new Group(Position.at(log.clean(), 0));
            groups.put(new Numbers(numbers), group);
        }
        log.skip(more);
        group.count += 1 + more;
        if (group.count > 1) {
            group.last.copyUnlessBlank(log);
        }
    }

    /** After a line that fits, how many more in the buffer do, with the same line end. */
    private int countFollowing(LineScanner log) {
        int stride = log.stride();
        int from = log.start() + stride;
        int buffered = stride == 0 ? 0 : (log.reach() - from) / stride;
        // The next line rules most short runs out, before any work is spent on a block.
        if (buffered == 0 || log.bytes()[from + stride - 1] != '\n' || !shape.fits(log.bytes(), from)) {
            return 0;
        }
        layOutBlock(log, stride);
        int count = 0;
        while (count < buffered) {
            // The blocks grow with the run, so that a short one costs no more than its lines.
            int lines = Math.min(Math.min(count + 1, LINES_IN_BLOCK), buffered - count);
            int fitting = countFitting(log.bytes(), from + count * stride, stride, lines);
            count += fitting;
            if (fitting < lines) {
                break;
            }
        }
        return count;
    }

    private void layOutBlock(LineScanner log, int stride) {
        // A line end is CRs and an LF, so its length tells it from any other.
        if (block.length != stride * LINES_IN_BLOCK) {
            block = new byte[stride * LINES_IN_BLOCK];
            for (int at = 0; at < block.length; at += stride) {
                System.arraycopy(log.bytes(), log.start(), block, at, stride);
            }
        }
    }

    private int countFitting(byte[] bytes, int from, int stride, int lines) {
        int length = lines * stride;
        for (int at = 0; ; ) {
            int same = Arrays.mismatch(bytes, from + at, from + length, block, at, length);
            if (same < 0) {
                return lines;
            }
            at += same;
            int offset = at % stride;
            byte blank = offset < shape.blanks().length ? shape.blanks()[offset] : 0;
            if (!Shape.isDigitOf(blank, bytes[from + at])) {
                return at / stride;
            }
            copyColumn(bytes, from, at, stride, length, blank);
        }
    }

    /** What is no digit is not copied, so the comparison stops there. */
    private void copyColumn(byte[] bytes, int from, int first, int stride, int length, byte blank) {
        byte[] copies = block;
        for (int at = first; at < length; at += stride) {
            byte digit = bytes[from + at];
            if (Shape.isDigitOf(blank, digit)) {
                copies[at] = digit;
            }
        }
    }
}
