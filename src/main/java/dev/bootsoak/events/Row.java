package dev.bootsoak.events;

import dev.bootsoak.pack.Value;
import java.util.Map;

/** The occurrences of an event that have the same values. The body is that of the first. */
public record Row(Map<String, Value> fields, long count, Spot first, Spot last, ReportBody body) {}
