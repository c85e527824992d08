package dev.bootsoak.read.fast;

import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.read.match.Folding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/** A folded copy of a part of a log, and a cursor on one of its lines. */
final class FoldedText {
    static final int LONGEST = 1 << 14;

    private static final long MIXER = 0x9e3779b97f4a7c15L;

    /** There is room for a last line end, and for reading a whole word at it. */
    private final byte[] bytes = new byte[LONGEST + Long.BYTES];

    private final ByteBuffer view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    private final LongBuffer wordView = view.asLongBuffer();
    private final long[] words = new long[LONGEST / Long.BYTES];
    private int start;
    private int end;
    private int hash;

    /** Folds a copy of one line, and puts the cursor on it. */
    void foldLine(byte[] text, int from, int to) {
        Folding.fold(text, from, to, bytes);
        bytes[to - from] = '\n';
        moveTo(0);
    }

    /** Folds a copy of many lines, and ends it with an LF. It goes through an array of longs, which Java can vectorise. */
    void fold(byte[] text, int from, int length) {
        int count = (length + Long.BYTES - 1) / Long.BYTES;
        System.arraycopy(text, from, bytes, 0, length);
        wordView.get(0, words, 0, count);
        Folding.fold(words, count);
        wordView.put(0, words, 0, count);
        bytes[length] = '\n';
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
