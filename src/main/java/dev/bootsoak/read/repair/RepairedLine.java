package dev.bootsoak.read.repair;

import dev.bootsoak.capture.Line;
import java.util.List;

/** A line and the messages that begin on it. One that was cut has its rest back, if that could be found. */
public record RepairedLine(Line line, long printkTime, List<Reading> messages) {}
