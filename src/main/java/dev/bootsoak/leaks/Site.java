package dev.bootsoak.leaks;

import dev.bootsoak.rules.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Code that holds units of a counter.
 *
 * @param source its file and line, if the table prints them
 * @param held how many units it held in the last listing
 * @param perWork how fast that grew; null if the log lists the sites only once
 */
public record Site(
        Frame function,
        @Nullable String source,
        double held,
        @Nullable Double perWork,
        List<Frame> frames) {}
