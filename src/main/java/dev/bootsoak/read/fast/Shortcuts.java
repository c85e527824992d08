package dev.bootsoak.read.fast;

import dev.bootsoak.capture.Line;
import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.pack.Name;
import dev.bootsoak.read.boot.SkippedLines;
import dev.bootsoak.read.repair.LineReader;
import dev.bootsoak.read.repair.LineReading;
import java.util.List;
import java.util.Set;

/** The reader's only way around parsing every line. One serves one log. */
public interface Shortcuts extends AutoCloseable {
    /** Parses every line: the reference that the shortcuts are tested against. */
    static Shortcuts none(LineReader reader) {
        return (line, system, waiting) -> reader.read(line, system);
    }

    /**
     * Gives what {@link LineReader#read} would, but for the packs that make nothing of the line. Call {@link #takeSkipped} first.
     *
     * @param waiting the packs that need every line, because they are in a splat or wait for a rest
     */
    LineReading read(Line line, String system, Set<String> waiting);

    /**
     * Whether the line under the cursor needs no reading. With {@code mayMoveOn}, the cursor first passes over such lines.
     * The answer is for the line on which it stops, so it may have moved even when the answer is no.
     */
    default boolean skip(LineScanner line, String system, Set<Name> openTables, boolean mayMoveOn) {
        return false;
    }

    /** What the boot needs from the lines that were skipped since the last call. */
    default List<SkippedLines> takeSkipped() {
        return List.of();
    }

    @Override
    default void close() {}
}
