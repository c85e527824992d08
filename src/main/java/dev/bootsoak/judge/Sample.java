package dev.bootsoak.judge;

import dev.bootsoak.pack.Growth;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * One value that a boot gives to a growth check.
 *
 * @param key which of the measure's values this is, if it has one for each key
 * @param capacity how much there was to lose, if known
 */
public record Sample(
        Growth growth,
        @Nullable String key,
        BigFraction work,
        BigFraction value,
        @Nullable BigFraction capacity,
        Origin origin) {
    /**
     * The boot that gave a sample.
     *
     * @param line the last one that the value was read from, or 0 if it came from none
     * @param kernel which build of which kernel ran, if the log says
     */
    public record Origin(
            String log, int boot, long line, @Nullable String kernel) {}
}
