package dev.bootsoak.run;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a run is asked to do.
 *
 * @param grace how long a finished guest may stay on
 * @param okStatuses the exit statuses beside 0 that are no failure
 *
 * @param firstSeed each further boot gets the next number
 */
public record Plan(
        CommandTemplate command,
        Schedule schedule,
        int jobs,
        Duration timeout,
        Duration grace,
        long firstSeed,
        List<Integer> okStatuses) {
    /** A count above those that the user chose the timeout for gets as much more time. */
    Duration timeoutAt(@Nullable Long rounds) {
        long longest = schedule.rounds().stream().reduce(1L, Math::max);
        return rounds == null || rounds <= longest || schedule.rounds().isEmpty()
                ? timeout
                : Duration.ofSeconds((long) ((double) timeout.toSeconds() * rounds / longest));
    }
}
