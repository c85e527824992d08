package dev.bootsoak.triage;

import java.util.List;

/**
 * A kernel's report of several lines, such as an oops, as the log has it.
 *
 * @param lines every line from the headline to the end, also those of other writers
 */
public record Transcript(long firstLine, long lastLine, List<String> lines, End end) {
    public enum End {
        /** A line that the pack gives for the end of such a report. */
        MARKED,
        /** No such line came, so the last lines may be no part of the report. */
        UNMARKED,
        /** The report goes on, past the most that is kept. */
        CUT
    }
}
