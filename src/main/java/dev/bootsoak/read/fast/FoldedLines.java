package dev.bootsoak.read.fast;

import dev.bootsoak.read.match.Folding;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what a {@link Prefilter} said of each folded line. A long log comes from few print statements, so most of its
 * lines cost only a hash, eight bytes at a time.
 */
final class FoldedLines {
    private static final int LONGEST = 512;
    private static final int FIRST_SLOTS = 1 << 8;
    private static final int MOST_SLOTS = 1 << 16;
    private static final long MIXER = 0x9e3779b97f4a7c15L;

    /** So that lines whose hashes collide cost no more than new ones. */
    private static final int MOST_PROBES = 8;

    @SuppressWarnings("ArrayRecordComponent") // Nothing compares two entries.
    private record Entry(int hash, int length, long[] words, Contents contents) {}

    private final Prefilter prefilter;
    private final long[] words = new long[LONGEST / Long.BYTES + 1];
    private ByteBuffer view = ByteBuffer.allocate(0);
    private @Nullable Entry[] slots = new Entry[FIRST_SLOTS];
    private int size;

    FoldedLines(Prefilter prefilter) {
        this.prefilter = prefilter;
    }

    Prefilter prefilter() {
        return prefilter;
    }

    Contents search(byte[] bytes, int start, int end) {
        int length = end - start;
        if (length > LONGEST) {
            return prefilter.search(Folding.fold(bytes, start, end));
        }
        int count = length / Long.BYTES + 1;
        if (start + count * Long.BYTES > bytes.length) {
            return search(Arrays.copyOfRange(bytes, start, start + count * Long.BYTES), 0, length);
        }
        int hash = fold(bytes, start, length);
        @Nullable Entry[] table = slots;
        int slot = hash & (table.length - 1);
        for (int probes = 1; ; probes++) {
            Entry entry = table[slot];
            if (entry != null && entry.hash == hash && entry.length == length && holdsWords(entry)) {
                return entry.contents;
            }
            if (entry == null || probes == MOST_PROBES) {
                Contents contents = prefilter.search(Folding.fold(bytes, start, end));
                add(slot, new Entry(hash, length, Arrays.copyOf(words, count), contents));
                return contents;
            }
            slot = (slot + 1) & (table.length - 1);
        }
    }

    /** Fills {@link #words}, and gives their hash. */
    private int fold(byte[] bytes, int start, int length) {
        if (view.array() != bytes) {
            view = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        }
        ByteBuffer line = view;
        long[] folded = words;
        int whole = length / Long.BYTES;
        long hash = length;
        for (int i = 0; i < whole; i++) {
            folded[i] = Folding.fold(line.getLong(start + i * Long.BYTES));
            hash = Long.rotateLeft(hash, 23) + folded[i] * MIXER;
        }
        long inLine = (1L << (length % Long.BYTES * Byte.SIZE)) - 1;
        folded[whole] = Folding.fold(line.getLong(start + whole * Long.BYTES) & inLine);
        hash = Long.rotateLeft(hash, 23) + folded[whole] * MIXER;
        return (int) (((hash ^ (hash >>> Integer.SIZE)) * MIXER) >>> Integer.SIZE);
    }

    private boolean holdsWords(Entry entry) {
        return Arrays.equals(entry.words, 0, entry.words.length, words, 0, entry.words.length);
    }

    private void add(int slot, Entry entry) {
        slots[slot] = entry;
        if (++size > slots.length / 2) {
            // Starting afresh is cheaper than tracking use, and the lines that recur soon come back.
            slots = new Entry[Math.min(4 * slots.length, MOST_SLOTS)];
            size = 0;
        }
    }
}
