package dev.bootsoak.pack;

import java.util.List;
import java.util.Map;

/**
 * The half of a pack that says how to read a log.
 *
 * @param events the pack's own events, and the spellings that it adds to those of other packs
 * @param hexWidth how many hex digits the kernel prints, or 0 if the pack does not say
 */
public record Dialect(
        List<Event> events,
        Map<EventRole, List<Name>> eventRoles,
        Map<LineRole, List<LinePattern>> lineRoles,
        List<Block> reports,
        int hexWidth) {

    public enum EventRole {
        /** Shows that the pack applies to a boot. */
        SELECT,
        /** Opens a boot. Several banners are the stages of one boot, in order. */
        BANNER,
        /** Comes once in a boot, so a second one opens the next. */
        RESTART,
        /** Gives one address of a backtrace. */
        BACKTRACE
    }

    public enum LineRole {
        /** Starts a message, even in the middle of a line. */
        CUTS,
        /** Starts a message that is printed in one piece and may leave its line open. */
        WRITE,
        /** Starts a typed command, whose words are no events. */
        PROMPT,
        /** As a prompt, for a command that prints its argument: a tag that starts the argument was typed too. */
        ECHO,
        /** Starts a copy of earlier output, which runs to the end of the line. */
        QUOTE
    }

    public List<Name> events(EventRole role) {
        return eventRoles.getOrDefault(role, List.of());
    }

    public List<LinePattern> patterns(LineRole role) {
        return lineRoles.getOrDefault(role, List.of());
    }
}
