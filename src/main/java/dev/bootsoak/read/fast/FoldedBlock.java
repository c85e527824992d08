package dev.bootsoak.read.fast;

import dev.bootsoak.read.match.Folding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.LongBuffer;
import java.util.Arrays;

/**
 * A folded copy of some lines, each up to its LF, with a hash for each. It works on eight-byte words, in loops that Java can
 * vectorise, and that do not branch on the length of a line, because a processor cannot predict that.
 */
final class FoldedBlock {
    private static final long EACH_BYTE = 0x0101010101010101L;
    private static final long LOW_BITS = 0x7f * EACH_BYTE;
    private static final long MIXER = 0x9e3779b97f4a7c15L;

    private final byte[] bytes;
    private final LongBuffer wordView;
    private final long[] words;

    /** For each word, its bit in a group of 64. A vectorised loop can load these, but cannot make them. */
    private final long[] bits;

    /** For each word, its bit if it holds an LF, and otherwise 0. */
    private final long[] marks;

    /** For each word, the XOR of those before it. The XOR of two such sums stands for the words between them. */
    private final long[] sums;

    /** Each line's start, and then the end of the last. */
    private final int[] starts;

    private final int[] hashes;
    private int lines;
    private long sumOfLines;

    FoldedBlock(int capacity) {
        bytes = new byte[capacity + Long.BYTES];
        wordView = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN).asLongBuffer();
        words = new long[wordView.capacity()];
        marks = new long[words.length];
        bits = new long[words.length];
        for (int i = 0; i < bits.length; i++) {
            bits[i] = 1L << (i % Long.SIZE);
        }
        sums = new long[words.length + 1];
        starts = new int[capacity + 1];
        hashes = new int[capacity];
    }

    /** Takes the whole lines in the range. */
    void fold(byte[] text, int from, int to) {
        System.arraycopy(text, from, bytes, 0, to - from);
        fold(to - from);
    }

    /** Takes one line that has no line end. */
    void foldLine(byte[] text, int from, int to) {
        System.arraycopy(text, from, bytes, 0, to - from);
        bytes[to - from] = '\n';
        fold(to - from + 1);
    }

    private void fold(int length) {
        int count = (length + Long.BYTES - 1) / Long.BYTES;
        Arrays.fill(bytes, length, count * Long.BYTES, (byte) 0);
        wordView.get(0, words, 0, count);
        Folding.fold(words, count);
        wordView.put(0, words, 0, count);
        mark(words, marks, bits, count);
        lines = 0;
        sumOfLines = 0;
        for (int first = 0; first < count; first += Long.SIZE) {
            split(first, sumAndGatherMarks(first, Math.min(first + Long.SIZE, count)));
        }
    }

    private static void mark(long[] words, long[] marks, long[] bits, int count) {
        for (int i = 0; i < count; i++) {
            // A comparison with 0 would keep Java from vectorising the loop.
            long lacksFeed = ((feedsIn(words[i]) >>> 1) - 1) >>> (Long.SIZE - 1);
            marks[i] = (lacksFeed - 1) & bits[i];
        }
    }

    /** The high bit of each byte that is an LF. */
    private static long feedsIn(long word) {
        long other = word ^ ('\n' * EACH_BYTE);
        return ~(((other & LOW_BITS) + LOW_BITS) | other | LOW_BITS);
    }

    /** For a group of up to 64 words. Gives all their marks in one number. */
    private long sumAndGatherMarks(int first, int end) {
        long sum = sums[first];
        long withFeed = 0;
        for (int i = first; i < end; i++) {
            sum ^= words[i];
            sums[i + 1] = sum;
            withFeed |= marks[i];
        }
        return withFeed;
    }

    private void split(int first, long withFeed) {
        int line = lines;
        int start = starts[line];
        long before = sumOfLines;
        for (long left = withFeed; left != 0; left &= left - 1) {
            int word = first + Long.numberOfTrailingZeros(left);
            long feed = feedsIn(words[word]);
            do {
                int end = word * Long.BYTES + (Long.numberOfTrailingZeros(feed) >>> 3) + 1;
                long upToFeed = feed ^ (feed - 1);
                long sum = sums[word] ^ (words[word] & upToFeed);
                // Rotated, the sum is the same wherever in a word the line starts.
                long own = Long.rotateRight(sum ^ before, start * Byte.SIZE) + (end - start);
                hashes[line] = (int) (((own ^ (own >>> Integer.SIZE)) * MIXER) >>> Integer.SIZE);
                starts[++line] = end;
                start = end;
                before = sum;
                feed &= feed - 1;
            } while (feed != 0);
        }
        lines = line;
        sumOfLines = before;
    }

    byte[] bytes() {
        return bytes;
    }

    int lines() {
        return lines;
    }

    /** Also takes the number of lines, and then gives the end of the last. */
    int start(int line) {
        return starts[line];
    }

    /** Where the line's text ends, before its CRs and its LF. */
    int end(int line) {
        int end = starts[line + 1] - 1;
        while (end > starts[line] && bytes[end - 1] == '\r') {
            end--;
        }
        return end;
    }

    /** With the line end. */
    int length(int line) {
        return starts[line + 1] - starts[line];
    }

    int hash(int line) {
        return hashes[line];
    }
}
