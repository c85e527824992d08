package dev.bootsoak.events;

import dev.bootsoak.pack.Name;

/** One sighting of an event. */
public record Occurrence(Name event, Spot spot, Fields fields) {}
