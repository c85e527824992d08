package dev.bootsoak.rules;

import org.jspecify.annotations.Nullable;

/**
 * Something that could not be decided, and that keeps a boot from passing.
 *
 * @param subject the rule or measure, or {@link #LOG}
 * @param code the reason as a token, for the gate format
 * @param evidence the line that holds the unknown value, if one does
 */
public record Doubt(
        String subject, String code, String why, @Nullable Evidence evidence) {
    /** The subject of a doubt about the log as a whole. */
    public static final String LOG = "log";

    public static Doubt aboutLog(String code, String why) {
        return new Doubt(LOG, code, why, null);
    }
}
