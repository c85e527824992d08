package dev.bootsoak.rules;

import dev.bootsoak.events.Spot;
import dev.bootsoak.pack.Name;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why an expression has its value. */
sealed interface Clue {
    record Read(Spot spot) implements Clue {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Read that && spot.equals(that.spot);
        }

        @Override
        public int hashCode() {
            return spot.hashCode();
        }
    }

    record Unreadable(Spot spot, String why) implements Clue {}

    /** An answer that rests on several different lines, of which these are the first few. */
    record Several(List<String> texts) implements Clue {}

    record Missing(Name event) implements Clue {}
}
