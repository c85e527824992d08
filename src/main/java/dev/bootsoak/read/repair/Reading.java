package dev.bootsoak.read.repair;

import dev.bootsoak.read.match.EventMatch;
import dev.bootsoak.read.match.ExpectedMarker;
import dev.bootsoak.read.match.PackPatterns;
import dev.bootsoak.read.syntax.Message;
import java.util.Comparator;
import java.util.List;

/** One message as one pack reads it: its events, or else the required events that it nearly is. */
public record Reading(
        PackPatterns pack, Message message, List<EventMatch> events, List<ExpectedMarker.NearMiss> nearMisses) {
    static final Comparator<Reading> LEFT_TO_RIGHT = (left, right) -> left.message.start() - right.message.start();
}
