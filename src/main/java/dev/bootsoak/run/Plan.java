package dev.bootsoak.run;

import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What a run is asked to do.
 *
 * @param grace how long a finished guest may stay on
 * @param out the folder in which the run makes its own
 * @param firstSeed each further boot gets the next number
 */
public record Plan(
        CommandTemplate command,
        Schedule schedule,
        int jobs,
        Duration timeout,
        Duration grace,
        Path out,
        long firstSeed) {
    /** A count above those that the user chose the timeout for gets as much more time. */
    Duration timeoutAt(@Nullable Long rounds) {
        long longest = schedule.rounds().stream().reduce(1L, Math::max);
        return rounds == null || rounds <= longest
                ? timeout
                : Duration.ofSeconds((long) ((double) timeout.toSeconds() * rounds / longest));
    }
}
