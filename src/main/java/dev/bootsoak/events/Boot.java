package dev.bootsoak.events;

import dev.bootsoak.pack.Name;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What one boot printed, as far as the packs care.
 *
 * @param number its position in the log, from 1
 * @param nearMisses for a required event, the line that came closest to being it
 * @param lastLine the last line that is not blank, or null if there is none
 */
public record Boot(
        String log,
        int number,
        Map<Name, Tally> tallies,
        Map<Name, Spot> nearMisses,
        @Nullable Spot lastLine) {
    public Tally tally(Name event) {
        return tallies.getOrDefault(event, Tally.EMPTY);
    }

    public boolean has(Name event) {
        return tallies.containsKey(event);
    }
}
