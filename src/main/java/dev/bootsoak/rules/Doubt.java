package dev.bootsoak.rules;

import org.jspecify.annotations.Nullable;

/**
 * Something that could not be decided, and that keeps a boot from passing.
 *
 * @param subject the rule or measure, or {@link #LOG}
 * @param evidence the line that holds the unknown value, if one does
 */
public record Doubt(String subject, String why, @Nullable Evidence evidence) {
    /** The subject of a doubt about the log as a whole. */
    public static final String LOG = "log";
}
