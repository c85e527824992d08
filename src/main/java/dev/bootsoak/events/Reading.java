package dev.bootsoak.events;

import java.util.ArrayList;
import java.util.List;

/** A message, and the events in it or else the markers that it nearly is. */
record Reading(Message message, List<Occurrence> occurrences, List<SoughtMarker.Near> nearly) {
    /** The same reading, of a message that differs at most in its place and in digits that no rule reads. */
    Reading movedTo(Message other) {
        List<Occurrence> moved = new ArrayList<>(occurrences.size());
        for (Occurrence each : occurrences) {
            moved.add(new Occurrence(
                    each.event(), Spot.at(other.line(), each.spot().column()), each.fields()));
        }
        return new Reading(other, moved, nearly);
    }
}
