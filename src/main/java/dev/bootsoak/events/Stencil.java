package dev.bootsoak.events;

import dev.bootsoak.capture.LineScanner;
import java.util.Arrays;

/**
 * A line in which some digits are blank, for telling quickly whether other lines differ only there.
 *
 * <p>In a run of such lines few of the digits change. So it keeps a block of copies of the line, fills in just those
 * digits from the log, and compares the whole block at once.
 */
final class Stencil {
    static final byte DECIMAL = 1;
    static final byte HEX = 2;

    private static final int LINES_IN_BLOCK = 64;
    private static final byte[] DIGIT_KINDS = digitKinds();

    private final byte[] line;
    private final byte[] blanks;

    private byte[] block = {};
    private int[] changing = {};

    /** A blank is the kind of digit that may stand at its offset, or 0. */
    Stencil(byte[] line, byte[] blanks) {
        this.line = line;
        this.blanks = blanks;
    }

    boolean fits(LineScanner log) {
        if (log.end() - log.start() != line.length) {
            return false;
        }
        byte[] bytes = log.bytes();
        int start = log.start();
        for (int i = 0; i < line.length; i++) {
            if (bytes[start + i] != line[i] && !isBlankFor(i, bytes[start + i])) {
                return false;
            }
        }
        return true;
    }

    /** After a line that fits, how many more in the buffer do, with the same line end. */
    int countFollowing(LineScanner log) {
        int stride = log.stride();
        int from = log.start() + stride;
        int buffered = stride == 0 ? 0 : (log.filled() - from) / stride;
        // The line end of the next line rules most short runs out, before any work is spent on a block.
        if (buffered == 0 || log.bytes()[from + stride - 1] != '\n') {
            return 0;
        }
        layOutBlock(log, stride);
        // The high digits of a counter change once, and then not for a long time.
        changing = new int[0];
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
        for (int offset : changing) {
            fillIn(bytes, from, offset, stride, length);
        }
        while (true) {
            int same = Arrays.mismatch(bytes, from, from + length, block, 0, length);
            if (same < 0) {
                return lines;
            }
            int offset = same % stride;
            if (offset >= line.length || !isBlankFor(offset, bytes[from + same])) {
                return same / stride;
            }
            changing = Arrays.copyOf(changing, changing.length + 1);
            changing[changing.length - 1] = offset;
            fillIn(bytes, from, offset, stride, length);
        }
    }

    /** What is no digit is not copied, so the comparison stops there. */
    private void fillIn(byte[] bytes, int from, int offset, int stride, int length) {
        byte[] copies = block;
        byte kind = blanks[offset];
        for (int at = offset; at < length; at += stride) {
            byte digit = bytes[from + at];
            if ((DIGIT_KINDS[digit & 0xff] & kind) != 0) {
                copies[at] = digit;
            }
        }
    }

    private boolean isBlankFor(int offset, byte value) {
        return (DIGIT_KINDS[value & 0xff] & blanks[offset]) != 0;
    }

    private static byte[] digitKinds() {
        byte[] kinds = new byte[256];
        Arrays.fill(kinds, '0', '9' + 1, (byte) (DECIMAL | HEX));
        Arrays.fill(kinds, 'a', 'f' + 1, HEX);
        Arrays.fill(kinds, 'A', 'F' + 1, HEX);
        return kinds;
    }
}
