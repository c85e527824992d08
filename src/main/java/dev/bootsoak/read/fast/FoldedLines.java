package dev.bootsoak.read.fast;

import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.read.match.Folding;
import java.util.BitSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what a {@link Prefilter} said of each folded line. A long log comes from few print statements, so most of its
 * lines cost only a hash.
 */
final class FoldedLines {
    private static final int LONGEST = 512;
    private static final int FIRST_SLOTS = 1 << 9;
    private static final int MOST_SLOTS = 1 << 17;
    private static final int MOST_SIGHTINGS = 1 << 15;
    private static final int SIGHTING_BITS = 1 << 19;

    /** Bounds the cost of lines whose hashes collide. With fewer, lines in a crowded stretch would push each other out. */
    private static final int MOST_PROBES = 32;

    /** A line is filler if it holds nothing, and is not blank. */
    @SuppressWarnings("ArrayRecordComponent") // Nothing compares two entries.
    private record Entry(int hash, byte[] line, Contents contents, boolean isFiller) {}

    private final Function<byte[], Contents> prefilter;
    private final FoldedText text = new FoldedText();
    private @Nullable Entry[] slots = new Entry[FIRST_SLOTS];

    /** A bit for the hash of each recent line that had no entry. Two lines may share one, but neither can undo the other's. */
    private final BitSet seen = new BitSet();

    private int sightings;
    private int size;

    FoldedLines(Function<byte[], Contents> prefilter) {
        this.prefilter = prefilter;
    }

    /** For the line under the cursor, which may be in the block that was folded last. */
    Contents search(LineScanner log) {
        int place = text.placeOf(log, log.start());
        int length = log.end() - log.start();
        if (place < 0 || place + length > text.length() || length > LONGEST) {
            return search(log.bytes(), log.start(), log.end());
        }
        text.moveTo(place);
        return lookUp().contents;
    }

    /** The bytes hold no CR or LF. */
    Contents search(byte[] bytes, int start, int end) {
        if (end - start > LONGEST) {
            return prefilter.apply(Folding.fold(bytes, start, end));
        }
        text.foldLine(bytes, start, end);
        return lookUp().contents;
    }

    /** The entry for the line under the cursor. Filler is stored only at its second sight, as much of it never recurs. */
    private Entry lookUp() {
        Entry entry = find();
        if (entry == null) {
            byte[] line = text.line();
            Contents contents = prefilter.apply(line);
            boolean isFiller = contents == Contents.NOTHING && !LineCopy.isBlank(line, 0, line.length);
            entry = new Entry(text.hash(), line, contents, isFiller);
            if (!isFiller || wasSeen(entry.hash)) {
                add(entry);
            }
        }
        return entry;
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

    /** Moves the cursor on over the buffered lines that are filler, and says whether there was one. */
    boolean dropFollowing(LineScanner log) {
        long index = log.index();
        boolean goesOn = log.stride() > 0;
        while (goesOn) {
            goesOn = dropInBlock(log) && text.foldBlock(log, log.start() + log.stride());
        }
        return log.index() > index;
    }

    /** Whether the run may go on after the block. */
    private boolean dropInBlock(LineScanner log) {
        int from = log.start() + log.stride();
        int first = text.placeOf(log, from);
        if (first < 0) {
            return true;
        }
        long longest = Math.min(log.longestLine(), LONGEST);
        int lines = 0;
        int lastStart = 0;
        int lastEnd = 0;
        int next = first;
        while (true) {
            int start = next;
            int end = text.moveTo(start);
            next = end - start > longest ? -1 : text.nextLine();
            if (next > text.length() || next < 0 || !lookUp().isFiller) {
                break;
            }
            lines++;
            lastStart = start;
            lastEnd = end;
        }
        if (lines > 0) {
            log.moveOn(lines, from + lastStart - first, from + lastEnd - first);
        }
        return next > text.length();
    }

    private @Nullable Entry find() {
        @Nullable Entry[] table = slots;
        for (int probes = 0; probes < MOST_PROBES; probes++) {
            Entry entry = table[(text.hash() + probes) & (table.length - 1)];
            if (entry == null || (entry.hash == text.hash() && text.lineEquals(entry.line))) {
                return entry;
            }
        }
        return null;
    }

    private void add(Entry entry) {
        if (size >= slots.length / 2) {
            makeRoom();
        }
        put(entry);
    }

    private void makeRoom() {
        @Nullable Entry[] full = slots;
        slots = new Entry[Math.min(4 * full.length, MOST_SLOTS)];
        size = 0;
        if (full.length == MOST_SLOTS) {
            // Starting afresh is cheaper than tracking use, and the lines that recur soon come back.
            return;
        }
        for (Entry entry : full) {
            if (entry != null) {
                put(entry);
            }
        }
    }

    private void put(Entry entry) {
        int probes = 0;
        while (probes < MOST_PROBES - 1 && slots[(entry.hash + probes) & (slots.length - 1)] != null) {
            probes++;
        }
        slots[(entry.hash + probes) & (slots.length - 1)] = entry;
        size++;
    }
}
