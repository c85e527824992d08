package dev.bootsoak.read.fast;

import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.read.match.Folding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A folded copy of a part of a log, and a cursor on one of its lines. */
final class FoldedText {
    private static final int SHORTEST = 1 << 8;
    private static final int LONGEST = 1 << 14;
    private static final long MIXER = 0x9e3779b97f4a7c15L;

    /** There is room for a last line end, and for reading a whole word at it. */
    private final byte[] bytes = new byte[LONGEST + Long.BYTES];

    private final ByteBuffer view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    private final LongBuffer wordView = view.asLongBuffer();
    private final long[] words = new long[LONGEST / Long.BYTES];

    /** The log of which this is a block, and the block's offset in it. Null if this is a single line. */
    private @Nullable LineScanner source;

    private long origin;
    private int length;
    private int start;
    private int end;
    private int hash;

    /** Folds a copy of one line, and puts the cursor on it. */
    void foldLine(byte[] text, int from, int to) {
        source = null;
        Folding.fold(text, from, to, bytes);
        bytes[to - from] = '\n';
        moveTo(0);
    }

    /** Where a byte of the log's buffer is in the block, or -1 if it is not there. */
    @SuppressWarnings("ReferenceEquality") // Another scanner reads another log.
    int placeOf(LineScanner log, int inBuffer) {
        long place = log.discarded() + inBuffer - origin;
        return source == log && place >= 0 && place <= length ? (int) place : -1;
    }

    /** Where the block ends. An LF stands there, which is not the log's. */
    int length() {
        return length;
    }

    /**
     * Folds a block of the log's buffer, unless it would reach no further than this one. The blocks grow while one follows
     * another, so that a short run costs little more than its lines.
     */
    boolean foldBlock(LineScanner log, int from) {
        int place = placeOf(log, from);
        int size = Math.min(place < 0 ? SHORTEST : Math.max(SHORTEST, 2 * length), LONGEST);
        size = Math.min(size, log.filled() - from);
        if (place >= 0 && place + size <= length) {
            return false;
        }
        source = log;
        origin = log.discarded() + from;
        length = size;
        // It goes through an array of longs, which Java can vectorise.
        int count = (length + Long.BYTES - 1) / Long.BYTES;
        System.arraycopy(log.bytes(), from, bytes, 0, length);
        wordView.get(0, words, 0, count);
        Folding.fold(words, count);
        wordView.put(0, words, 0, count);
        bytes[length] = '\n';
        return true;
    }

    /** Puts the cursor on the line that starts here, and gives its end. One pass finds that and hashes the line. */
    int moveTo(int lineStart) {
        long sum = 0;
        int at = lineStart;
        while (true) {
            long word = view.getLong(at);
            long controls = LineScanner.controlsIn(word);
            if (controls == 0) {
                sum = Long.rotateLeft(sum, 23) + word;
                at += Long.BYTES;
                continue;
            }
            int plain = Long.numberOfTrailingZeros(controls) / Byte.SIZE;
            sum = Long.rotateLeft(sum, 23) + (word & ((1L << (plain * Byte.SIZE)) - 1));
            at += plain;
            if (bytes[at] == '\n' || bytes[at] == '\r') {
                break;
            }
            at++;
        }
        start = lineStart;
        end = at;
        hash = (int) (((sum ^ (sum >>> Integer.SIZE)) * MIXER) >>> Integer.SIZE);
        return end;
    }

    /** Where the line after this one starts, or -1 unless this one ends in an LF. */
    int nextLine() {
        int at = end;
        while (bytes[at] == '\r') {
            at++;
        }
        return bytes[at] == '\n' ? at + 1 : -1;
    }

    int hash() {
        return hash;
    }

    byte[] line() {
        return Arrays.copyOfRange(bytes, start, end);
    }

    boolean lineEquals(byte[] other) {
        return Arrays.equals(other, 0, other.length, bytes, start, end);
    }
}
