package dev.bootsoak.read.fast;

import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** A hash table of folded lines with their line ends, in flat arrays of bounded size. */
final class LineTable {
    /** A copy of a shorter line takes this many bytes all the same, because copies of one size are faster. */
    static final int SHORTEST_COPY = 128;

    private static final int FIRST_SLOTS = 1 << 9;
    private static final int MOST_SLOTS = 1 << 18;
    private static final int SLOTS_FOR_A_LINE = 4;
    private static final int MOST_TEXT = 1 << 23;
    private static final int MOST_SIGHTINGS = 1 << 15;
    private static final int SIGHTING_BITS = 1 << 19;

    /** Bounds the cost of lines whose hashes collide. */
    private static final int MOST_PROBES = 32;

    // The numbers of one slot. The length is 0 in a free slot, and negative for a line that is not filler.
    private static final int HASH = 0;
    private static final int LENGTH = 1;
    private static final int OFFSET = 2;
    private static final int WIDTH = 3;

    private int[] slots = new int[FIRST_SLOTS * WIDTH];
    private @Nullable Contents[] contents = new Contents[FIRST_SLOTS];
    private byte[] text = new byte[1 << 13];
    private int textLength;
    private int size;

    /** A bit for the hash of each recent line that had no slot. Two lines may share one, but neither can undo the other's. */
    private final BitSet seen = new BitSet();

    private int sightings;

    /**
     * From a line of the block on, copies the filler that has the same hash and length to the same place in the guesses.
     * Gives the first line that has no such guess.
     */
    int guessFiller(FoldedBlock block, int first, byte[] guesses) {
        int line = first;
        for (; line < block.lines(); line++) {
            int at = firstWith(block.hash(line)) * WIDTH;
            int length = block.length(line);
            if (slots[at + LENGTH] != length) {
                break;
            }
            System.arraycopy(text, slots[at + OFFSET], guesses, block.start(line), Math.max(length, SHORTEST_COPY));
        }
        return line;
    }

    /** The first slot that has the hash or is free, or else the last that may be tried. */
    private int firstWith(int hash) {
        int slot = slot(hash, 0);
        for (int probes = 1; slots[slot * WIDTH + HASH] != hash && !isFree(slot) && probes < MOST_PROBES; probes++) {
            slot = slot(hash, probes);
        }
        return slot;
    }

    private int slot(int hash, int probes) {
        return (hash + probes) & (contents.length - 1);
    }

    private boolean isFree(int slot) {
        return slots[slot * WIDTH + LENGTH] == 0;
    }

    @Nullable
    Contents get(FoldedBlock block, int line) {
        int hash = block.hash(line);
        for (int probes = 0; probes < MOST_PROBES && !isFree(slot(hash, probes)); probes++) {
            int slot = slot(hash, probes);
            int from = slots[slot * WIDTH + OFFSET];
            int to = from + Math.abs(slots[slot * WIDTH + LENGTH]);
            if (slots[slot * WIDTH + HASH] == hash
                    && Arrays.equals(text, from, to, block.bytes(), block.start(line), block.start(line + 1))) {
                return contents[slot];
            }
        }
        return null;
    }

    /** Filler is stored only at its second sight, as much of it never recurs. */
    void offer(FoldedBlock block, int line, Contents found, boolean isFiller) {
        if (isFiller && !wasSeen(block.hash(line))) {
            return;
        }
        int length = block.length(line);
        makeRoom(length);
        System.arraycopy(block.bytes(), block.start(line), text, textLength, length);
        put(block.hash(line), isFiller ? length : -length, textLength, found);
        textLength += length;
    }

    private boolean wasSeen(int hash) {
        if (++sightings % MOST_SIGHTINGS == 0) {
            seen.clear();
        }
        int bit = hash & (SIGHTING_BITS - 1);
        boolean was = seen.get(bit);
        seen.set(bit);
        return was;
    }

    private void makeRoom(int length) {
        if (size == MOST_SLOTS / SLOTS_FOR_A_LINE || textLength + length + SHORTEST_COPY > MOST_TEXT) {
            // Starting afresh is cheaper than tracking use, and the lines that recur soon come back.
            Arrays.fill(slots, 0);
            Arrays.fill(contents, null);
            size = 0;
            textLength = 0;
        }
        if (textLength + length + SHORTEST_COPY > text.length) {
            text = Arrays.copyOf(text, 2 * text.length);
        }
        if (size == contents.length / SLOTS_FOR_A_LINE) {
            grow();
        }
    }

    private void grow() {
        int[] oldSlots = slots;
        @Nullable Contents[] oldContents = contents;
        contents = new Contents[Math.min(4 * oldContents.length, MOST_SLOTS)];
        slots = new int[contents.length * WIDTH];
        size = 0;
        for (int slot = 0; slot < oldContents.length; slot++) {
            Contents found = oldContents[slot];
            if (found != null) {
                int at = slot * WIDTH;
                put(oldSlots[at + HASH], oldSlots[at + LENGTH], oldSlots[at + OFFSET], found);
            }
        }
    }

    /** If no slot within reach is free, the line takes the last one from its owner. */
    private void put(int hash, int length, int offset, Contents found) {
        int slot = slot(hash, 0);
        for (int probes = 1; !isFree(slot) && probes < MOST_PROBES; probes++) {
            slot = slot(hash, probes);
        }
        slots[slot * WIDTH + HASH] = hash;
        slots[slot * WIDTH + LENGTH] = length;
        slots[slot * WIDTH + OFFSET] = offset;
        contents[slot] = found;
        size++;
    }
}
