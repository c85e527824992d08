package dev.bootsoak.pack;

import java.util.List;
import java.util.Map;

/**
 * One {@code report} statement: how to read a splat, which is a kernel's report of several lines, such as an oops.
 * Several statements for one headline add up.
 *
 * @param absorbs events whose next occurrence is a part of the splat, and no event of its own. One that is listed twice is taken twice
 * @param plumbing regular expressions for the names of functions that only report a defect
 */
public record SplatRules(
        List<Name> headlines, Map<Role, List<LinePattern>> lines, List<Name> absorbs, List<String> plumbing) {
    /** The two fields that a splat gives its event. */
    public static final String HEADLINE = "headline";

    public static final String LOCATION = "location";

    /** The values that a {@code frame} pattern can read. */
    public static final String FUNCTION = "function";

    public static final String OFFSET = "offset";
    public static final String MODULE = "module";

    public enum Role {
        /** Says where it happened. */
        LOCATION,
        /** A line of the call trace. */
        FRAME,
        /** An unreliable frame, kept only if the trace has no other kind. */
        GUESS,
        /** A frame of the reporting code itself, which is never the location. */
        PLUMBING,
        /** A line of a hex dump or the like, which does not count towards the splat's length. */
        FILLER,
        /** Ends the splat. */
        UNTIL
    }
}
