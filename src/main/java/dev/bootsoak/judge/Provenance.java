package dev.bootsoak.judge;

import dev.bootsoak.pack.Name;
import dev.bootsoak.read.syntax.Position;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why an expression has its value. */
sealed interface Provenance {
    record Read(Position position) implements Provenance {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Read that && position.equals(that.position);
        }

        @Override
        public int hashCode() {
            return position.hashCode();
        }
    }

    record Unreadable(Position position, String why) implements Provenance {}

    /** An answer that rests on several different lines, of which these are the first few. */
    record Several(List<String> texts) implements Provenance {}

    record Missing(Name event) implements Provenance {
        @Override
        public boolean equals(@Nullable Object other) {
            return other instanceof Missing that && event.equals(that.event);
        }

        @Override
        public int hashCode() {
            return event.hashCode();
        }
    }
}
