package dev.bootsoak.read.fast;

import dev.bootsoak.capture.Line;
import dev.bootsoak.pack.Name;
import dev.bootsoak.read.fast.ShortcutIndex.Classified;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How short lines read, by their text and by their shape. The boots of a soak print mostly the same lines. Thread-safe. */
public final class ReadingCache {
    private static final int CAPACITY = 2048;
    private static final int MOST_SHAPES_OF_A_TEXT = 4;
    private static final int MOST_PREFILTERS = 16;

    /** All that decides how an intact line reads. */
    private record Key(String text, String system, Set<String> waiting) {}

    private final Map<Key, Classified> readings = new ConcurrentHashMap<>();

    /** Each thread has its own {@link Contents}, so it finds only the shapes of the logs that it read itself. */
    private record Folded(Contents contents, String system) {}

    /** The last lines with one folded text that were parsed while no pack was waiting, and that have a shape. */
    private final Map<Folded, List<Classified>> shaped = new ConcurrentHashMap<>();

    private final ThreadLocal<Map<Object, FoldedLines>> folded = ThreadLocal.withInitial(HashMap::new);

    /** Each thread has its own, which serves all the logs that it reads. */
    FoldedLines foldedLines(String system, Set<Name> openTables, Supplier<Prefilter> prefilter) {
        Map<Object, FoldedLines> ofThread = folded.get();
        if (ofThread.size() >= MOST_PREFILTERS) {
            ofThread.clear();
        }
        return ofThread.computeIfAbsent(List.of(system, openTables), any -> new FoldedLines(prefilter.get()::search));
    }

    @Nullable
    Classified get(Line line, String system, Set<String> waiting) {
        return readings.get(new Key(line.text(), system, waiting));
    }

    /** Reads a line as an earlier one of its shape was read. No pack may be waiting. */
    @Nullable
    Classified getByShape(Line line, String system, Contents contents) {
        for (Classified earlier : shaped.getOrDefault(new Folded(contents, system), List.of())) {
            Classified same = earlier.on(line);
            if (same != null) {
                return same;
            }
        }
        return null;
    }

    void put(Line line, String system, Set<String> waiting, Contents contents, Classified entry) {
        if (readings.size() >= CAPACITY) {
            // Clearing is cheaper than tracking use, and the lines that recur soon come back.
            readings.clear();
            shaped.clear();
        }
        readings.put(new Key(line.text(), system, waiting), entry);
        if (entry.shape() != null
                && waiting.isEmpty()
                && entry.reading().system().equals(system)) {
            shaped.merge(new Folded(contents, system), List.of(entry), ReadingCache::newestFirst);
        }
    }

    private static List<Classified> newestFirst(List<Classified> earlier, List<Classified> latest) {
        List<Classified> all = new ArrayList<>(latest);
        all.addAll(earlier.subList(0, Math.min(earlier.size(), MOST_SHAPES_OF_A_TEXT - 1)));
        return all;
    }
}
