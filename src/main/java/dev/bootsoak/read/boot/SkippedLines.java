package dev.bootsoak.read.boot;

import dev.bootsoak.read.match.EventMatch;
import dev.bootsoak.read.syntax.Position;
import java.util.List;

/** Lines that were not parsed, because they are known to hold just these events. */
public record SkippedLines(List<EventMatch> events, Position first, Position last, long count) {}
