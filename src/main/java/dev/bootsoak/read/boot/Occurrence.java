package dev.bootsoak.read.boot;

import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.SplatRules;
import dev.bootsoak.pack.Value;
import dev.bootsoak.read.match.EventMatch;
import dev.bootsoak.read.match.Fields;
import dev.bootsoak.read.syntax.Position;
import org.jspecify.annotations.Nullable;

/** An event at its place in the log. If it is a headline, the splat is what followed it. */
record Occurrence(Name event, Position position, long printkTime, Fields fields, Splat splat) {
    static Occurrence of(EventMatch match, Position position, long printkTime) {
        return new Occurrence(match.event(), position, printkTime, match.fields(), Splat.NONE);
    }

    /** The text of the headline, or null if this is no splat. */
    @Nullable
    Value headline() {
        return fields.values().get(SplatRules.HEADLINE);
    }

    /** A replay is known by its time or by its headline. */
    boolean mayBeReplayed() {
        return printkTime >= 0 || headline() != null;
    }

    /** Whether this says nothing that the other did not. A listing of some log levels shows only a part of a splat. */
    boolean repeats(Occurrence original) {
        Value headline = headline();
        if (headline == null) {
            return fields.equals(original.fields);
        }
        return headline.equals(original.headline())
                && (splat.location() == null || splat.location().equals(original.splat.location()))
                && (splat.callPath().isEmpty() || splat.callPath().equals(original.splat.callPath()));
    }
}
