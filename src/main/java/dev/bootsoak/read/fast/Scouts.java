package dev.bootsoak.read.fast;

import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.capture.LogException;
import dev.bootsoak.capture.StoredLog;
import dev.bootsoak.read.fast.Stretch.Context;
import dev.bootsoak.read.fast.Stretch.Part;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Hands out the parts of one log to {@link Scout}s, and keeps what they find for its reader. They go from the log's end towards
 * the reader, so the work is shared out wherever they meet, and no thread ever waits for another.
 */
final class Scouts {
    /** The scouts stop once they have found this many stretches and groups of lines, to bound the memory. */
    private static final int MOST_KEPT = 1 << 14;

    private record Reader(long offset, Context context) {}

    private final Supplier<Shortcuts> fresh;
    private final StoredLog log;
    private final Limits limits;
    private final Scouting scouting;
    private final NavigableMap<Long, Stretch> stretches = new ConcurrentSkipListMap<>();
    private final AtomicLong kept = new AtomicLong();

    /** Where the last part that was handed out starts. */
    private final AtomicLong taken;

    /** Null while no scout is wanted: before the reader's first word, and after its last. */
    private volatile @Nullable Reader reader;

    Scouts(Supplier<Shortcuts> fresh, StoredLog log, Limits limits, Scouting scouting) {
        this.fresh = fresh;
        this.log = log;
        this.limits = limits;
        this.scouting = scouting;
        // A stretch needs a line after it, so the very end is left to the reader.
        this.taken = new AtomicLong(log.size() - scouting.sliver());
    }

    /** Tells where the reader is. The first call starts the scouts. */
    void follow(long offset, Context context) {
        boolean isFirst = reader == null;
        reader = new Reader(offset, context);
        for (int i = 0; isFirst && i < scouting.scouts(); i++) {
            scouting.executor().execute(this::scout);
        }
    }

    void dismiss() {
        reader = null;
    }

    /** Removes the stretch that starts at this offset, if there is one. */
    @Nullable
    Stretch take(long offset) {
        return stretches.remove(offset);
    }

    /** Where the first stretch after this offset starts. */
    long nextAfter(long offset) {
        return Objects.requireNonNullElse(stretches.higherKey(offset), Long.MAX_VALUE);
    }

    private void scout() {
        try {
            for (Reader now = reader; now != null; now = reader) {
                long to = taken.getAndAdd(-scouting.part());
                Part part = new Part(to - scouting.part(), to, now.context);
                if (!isWanted(part)) {
                    return;
                }
                Scout scout = new Scout(fresh.get(), part, () -> isWanted(part), this::keep);
                LineScanner.scan(log.source(), limits, scout);
            }
        } catch (LogException forTheReaderToMeet) {
            // The reader reads the rest itself, and knows the number of the line at fault.
        }
    }

    private boolean isWanted(Part part) {
        Reader now = reader;
        return now != null && now.offset < part.from() && kept.get() < MOST_KEPT;
    }

    private void keep(Stretch stretch) {
        kept.addAndGet(1 + stretch.skipped().size());
        stretches.put(stretch.start().offset(), stretch);
    }
}
