package dev.bootsoak.events;

import dev.bootsoak.capture.Line;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A line as the grammar reads it.
 *
 * @param bodyStart the offset after the prefixes and the one space that ends them
 * @param time the last prefix that holds a time
 * @param bits see {@link Atom#bit}
 * @param timed whether the kernel stamped it, which makes it the start of a message
 */
record ParsedLine(
        Line line, int bodyStart, boolean timed, @Nullable String time, List<Atom> atoms, long bits) {}
