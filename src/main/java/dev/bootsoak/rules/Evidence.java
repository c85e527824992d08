package dev.bootsoak.rules;

/** A line of the log that a finding rests on. A long line is shortened. */
public record Evidence(Role role, long line, String text) {
    public enum Role {
        /** The rule read it. */
        READ,
        /** It stands next to a line that matters. */
        CONTEXT,
        /** A frame of a call trace, without its prefix. */
        TRACE,
        /** It nearly is something that never came. */
        NEAR_MISS,
        /** The last thing that the boot printed, shown when something never came. */
        LAST_LINE
    }
}
