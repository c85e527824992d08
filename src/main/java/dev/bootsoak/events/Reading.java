package dev.bootsoak.events;

import dev.bootsoak.capture.Line;
import java.util.ArrayList;
import java.util.List;

/** A message, and the events in it or else the markers that it nearly is. */
record Reading(Message message, List<Occurrence> occurrences, List<SoughtMarker.Near> nearly) {
    /** The same reading, of another line with the same text. */
    Reading movedTo(Line line) {
        List<Occurrence> moved = new ArrayList<>(occurrences.size());
        for (Occurrence each : occurrences) {
            Spot spot = new Spot(
                    line.number(),
                    line.index(),
                    each.spot().column(),
                    each.spot().text());
            moved.add(new Occurrence(each.event(), spot, each.fields()));
        }
        return new Reading(message.on(line), moved, nearly);
    }
}
