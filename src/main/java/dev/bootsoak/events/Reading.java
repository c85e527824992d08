package dev.bootsoak.events;

import java.util.List;

/** A message and the events in it. */
record Reading(Message message, List<Occurrence> occurrences) {}
