package dev.bootsoak.pack;

import java.util.List;
import java.util.Map;

/**
 * One {@code report} statement: how to read the lines that follow a headline. Several for one event add up.
 *
 * @param absorbs events whose next occurrence is a part of this report, and no event of its own
 */
public record Block(List<Name> headlines, Map<Role, List<LinePattern>> lines, List<Name> absorbs) {
    /** The two fields that a report gives its event. */
    public static final String HEADLINE = "headline";

    public static final String LOCATION = "location";

    public enum Role {
        /** Says where it happened. */
        LOCATION,
        /** A line of the call trace. */
        FRAME,
        /** An unreliable frame, kept only if the trace has no other kind. */
        GUESS,
        /** A frame of the reporting code itself, which is never the location. */
        PLUMBING,
        /** Ends the report. */
        UNTIL
    }
}
