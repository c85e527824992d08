package dev.bootsoak.read.fast;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * A hash table of folded lines, in flat arrays of bounded size. It keeps no lengths: a line has one LF, at its end, so stored
 * text that starts with the line is that line.
 */
final class LineTable {
    /** A copy of a shorter line takes this many bytes all the same, because copies of one size are faster. */
    static final int SHORTEST_COPY = 128;

    private static final int FIRST_SLOTS = 1 << 9;
    private static final int MOST_SLOTS = 1 << 18;
    private static final int SLOTS_FOR_A_LINE = 4;
    private static final int MOST_TEXT = 1 << 23;
    private static final int MOST_AT_FIRST_SIGHT = 1 << 12;
    private static final int MOST_SIGHTINGS = 1 << 15;
    private static final int SIGHTING_WIDTH = 19;

    /** Bounds the cost of lines whose hashes collide. */
    private static final int MOST_PROBES = 32;

    /** The text always has this much room after its last line, so that a block's longest line can be compared with any. */
    private final int headroom;

    /**
     * Each has a hash in its low half. Its high half is the place of the line in the text, negated unless the line is filler.
     * Places start at 1, so that 0 is a free slot.
     */
    private long[] slots = new long[FIRST_SLOTS];

    private @Nullable Contents[] contents = new Contents[FIRST_SLOTS];
    private byte[] text;
    private int textEnd = 1;
    private int size;

    /** A Bloom filter of the recent lines that had no slot. Unlike a cache, it lets no line undo the entry of another. */
    private final BitSet seen = new BitSet();

    private int sightings;

    LineTable(int headroom) {
        this.headroom = headroom;
        this.text = new byte[2 * headroom];
    }

    /**
     * From a line of the block on, copies the filler that has the same hash to the same place in the guesses. Gives the first
     * line that has no such guess.
     */
    int guessFiller(FoldedBlock block, int first, byte[] guesses) {
        int line = first;
        for (; line < block.lines(); line++) {
            int from = place(firstWith(block.hash(line)));
            if (from <= 0) {
                break;
            }
            System.arraycopy(text, from, guesses, block.start(line), Math.max(block.length(line), SHORTEST_COPY));
        }
        return line;
    }

    /** The first slot that has the hash or is free, or else the last that may be tried. */
    private long firstWith(int hash) {
        long slot = slots[index(hash, 0)];
        for (int probes = 1; (int) slot != hash && slot != 0 && probes < MOST_PROBES; probes++) {
            slot = slots[index(hash, probes)];
        }
        return slot;
    }

    private int index(int hash, int probes) {
        return (hash + probes) & (slots.length - 1);
    }

    private static int place(long slot) {
        return (int) (slot >> Integer.SIZE);
    }

    @Nullable
    Contents get(FoldedBlock block, int line) {
        int hash = block.hash(line);
        for (int probes = 0; probes < MOST_PROBES && slots[index(hash, probes)] != 0; probes++) {
            long slot = slots[index(hash, probes)];
            int from = Math.abs(place(slot));
            int to = from + block.length(line);
            if ((int) slot == hash
                    && Arrays.equals(text, from, to, block.bytes(), block.start(line), block.start(line + 1))) {
                return contents[index(hash, probes)];
            }
        }
        return null;
    }

    /** A table that has grown large takes filler only at its second sight, as much of it never recurs. */
    void offer(FoldedBlock block, int line, Contents found, boolean isFiller) {
        if (isFiller && size >= MOST_AT_FIRST_SIGHT && !wasSeen(block.hash(line))) {
            return;
        }
        int length = block.length(line);
        makeRoom(length);
        System.arraycopy(block.bytes(), block.start(line), text, textEnd, length);
        put((long) (isFiller ? textEnd : -textEnd) << Integer.SIZE | Integer.toUnsignedLong(block.hash(line)), found);
        textEnd += length;
    }

    private boolean wasSeen(int hash) {
        if (++sightings % MOST_SIGHTINGS == 0) {
            seen.clear();
        }
        int low = hash & ((1 << SIGHTING_WIDTH) - 1);
        int high = hash >>> (Integer.SIZE - SIGHTING_WIDTH);
        boolean was = seen.get(low) && seen.get(high);
        seen.set(low);
        seen.set(high);
        return was;
    }

    private void makeRoom(int length) {
        if (size == MOST_SLOTS / SLOTS_FOR_A_LINE || textEnd + length + headroom > MOST_TEXT) {
            // Starting afresh is cheaper than tracking use, and the lines that recur soon come back.
            Arrays.fill(slots, 0);
            Arrays.fill(contents, null);
            size = 0;
            textEnd = 1;
        }
        if (textEnd + length + headroom > text.length) {
            text = Arrays.copyOf(text, 2 * text.length);
        }
        if (size == slots.length / SLOTS_FOR_A_LINE) {
            grow();
        }
    }

    private void grow() {
        long[] oldSlots = slots;
        @Nullable Contents[] oldContents = contents;
        slots = new long[Math.min(4 * oldSlots.length, MOST_SLOTS)];
        contents = new Contents[slots.length];
        size = 0;
        for (int i = 0; i < oldSlots.length; i++) {
            Contents found = oldContents[i];
            if (found != null) {
                put(oldSlots[i], found);
            }
        }
    }

    /** If no slot within reach is free, the line takes the last one from its owner. */
    private void put(long slot, Contents found) {
        int index = index((int) slot, 0);
        for (int probes = 1; slots[index] != 0 && probes < MOST_PROBES; probes++) {
            index = index((int) slot, probes);
        }
        slots[index] = slot;
        contents[index] = found;
        size++;
    }
}
