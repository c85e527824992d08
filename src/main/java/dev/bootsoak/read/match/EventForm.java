package dev.bootsoak.read.match;

import dev.bootsoak.pack.Event;
import dev.bootsoak.pack.Name;
import java.util.List;
import java.util.Set;

/**
 * One form of an event, ready to match.
 *
 * @param allowed the exceptions that other packs added. The splat of such a headline is still read, under another name
 * @param kept the fields that a match carries
 * @param needed those, and the fields that they are made from
 */
public record EventForm(
        Name event,
        Event.Form source,
        PatternMatcher matcher,
        List<PatternMatcher> unless,
        List<PatternMatcher> allowed,
        boolean isHeadline,
        Set<String> kept,
        Set<String> needed,
        int hexWidth) {
    /** The name under which a splat that a user's pack allows, or that is excused, takes up its lines. No rule can read it. */
    public static Name allowed(Name headline) {
        return new Name(headline.pack(), headline.local() + " (allowed)");
    }

    EventForm asAllowed() {
        return new EventForm(allowed(event), source, matcher, unless, List.of(), true, kept, needed, hexWidth);
    }
}
