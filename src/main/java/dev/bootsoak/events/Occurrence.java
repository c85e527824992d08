package dev.bootsoak.events;

import dev.bootsoak.pack.Name;

/** One sighting of an event. */
public record Occurrence(Name event, Spot spot, Fields fields, ReportBody body) {
    Occurrence(Name event, Spot spot, Fields fields) {
        this(event, spot, fields, ReportBody.NONE);
    }
}
