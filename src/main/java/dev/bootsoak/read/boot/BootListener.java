package dev.bootsoak.read.boot;

import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Value;
import dev.bootsoak.read.syntax.Position;
import java.util.Map;

/** Receives what a log holds, in order. */
public interface BootListener {
    void boot(Boot boot);

    /** Is called for every occurrence only if the reader was asked to list events. */
    default void event(int boot, Name event, Position position, Map<String, Value> fields) {}
}
