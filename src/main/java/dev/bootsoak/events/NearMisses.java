package dev.bootsoak.events;

import dev.bootsoak.pack.Name;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Predicate;

/** For each required event that a boot has not shown yet, the first of the lines that came closest. */
final class NearMisses {
    private final List<SoughtMarker> markers;
    private final Map<Name, Spot> spots = new HashMap<>();
    private final Map<Name, Integer> distances = new HashMap<>();

    NearMisses(List<SoughtMarker> markers) {
        this.markers = markers;
    }

    /** Looks at a message that is no event. */
    void consider(Message message, Predicate<Name> alreadySeen) {
        String text = message.spot().text().toLowerCase(Locale.ROOT);
        for (SoughtMarker marker : markers) {
            int distance = alreadySeen.test(marker.event()) ? -1 : marker.distance(text);
            if (distance >= 0 && distance < distances.getOrDefault(marker.event(), Integer.MAX_VALUE)) {
                distances.put(marker.event(), distance);
                spots.put(marker.event(), Spot.at(message.line(), message.start()));
            }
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
