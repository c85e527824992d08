package dev.bootsoak.events;

import dev.bootsoak.pack.Name;
import java.util.HashMap;
import java.util.Map;

/** For each required event that a boot has not shown yet, the first of the lines that came closest. */
final class NearMisses {
    private final Map<Name, Spot> spots = new HashMap<>();
    private final Map<Name, Integer> distances = new HashMap<>();

    void consider(SoughtMarker.Near near, Message message) {
        if (near.edits() < distances.getOrDefault(near.event(), Integer.MAX_VALUE)) {
            distances.put(near.event(), near.edits());
            spots.put(near.event(), Spot.at(message.line(), message.start()));
        }
    }

    /** Hands over the boot's near misses, and starts afresh. */
    Map<Name, Spot> take() {
        Map<Name, Spot> taken = Map.copyOf(spots);
        spots.clear();
        distances.clear();
        return taken;
    }
}
