package dev.bootsoak.rules;

import dev.bootsoak.events.Spot;
import dev.bootsoak.pack.Name;

/** Why an expression has its value. */
sealed interface Clue {
    record Read(Spot spot) implements Clue {}

    record Unreadable(Spot spot, String why) implements Clue {}

    record Missing(Name event) implements Clue {}
}
