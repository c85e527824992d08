package dev.bootsoak.receipt;

import java.util.Locale;

/** How a boot came to its end. */
public enum Ending {
    /** The command ended by itself. */
    EXITED,
    /** The guest was done, and stayed on past the grace period. */
    FINISHED,
    /** A fatal rule fired. */
    FATAL,
    TIMEOUT,
    /** The whole run's time was spent. */
    OUT_OF_TIME,
    INTERRUPTED,
    COULD_NOT_START;

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
