package dev.bootsoak.read.fast;

import dev.bootsoak.capture.Line;
import dev.bootsoak.pack.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** How short lines read, by their text. The boots of a soak print mostly the same lines. Thread-safe. */
public final class ReadingCache {
    private static final int CAPACITY = 2048;
    private static final int MOST_PREFILTERS = 16;

    /** All that decides how an intact line reads. */
    private record Key(String text, String system, Set<String> waiting) {}

    private final Map<Key, ShortcutIndex.Classified> readings = new ConcurrentHashMap<>();

    private final ThreadLocal<Map<Object, FoldedLines>> folded = ThreadLocal.withInitial(HashMap::new);

    /** Each thread has its own, which serves all the logs that it reads. */
    FoldedLines foldedLines(String system, Set<Name> openTables, Supplier<Prefilter> prefilter) {
        Map<Object, FoldedLines> ofThread = folded.get();
        if (ofThread.size() >= MOST_PREFILTERS) {
            ofThread.clear();
        }
        return ofThread.computeIfAbsent(List.of(system, openTables), any -> new FoldedLines(prefilter.get()));
    }

    ShortcutIndex.@Nullable Classified get(Line line, String system, Set<String> waiting) {
        return readings.get(new Key(line.text(), system, waiting));
    }

    void put(Line line, String system, Set<String> waiting, ShortcutIndex.Classified entry) {
        if (readings.size() >= CAPACITY) {
            // Clearing is cheaper than tracking use, and the lines that recur soon come back.
            readings.clear();
        }
        readings.put(new Key(line.text(), system, waiting), entry);
    }
}
