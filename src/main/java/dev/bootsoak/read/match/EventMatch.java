package dev.bootsoak.read.match;

import dev.bootsoak.pack.Name;
import java.util.Map;

/** An event in a message. It knows its column but not its line, so one match can serve every line with that text. */
public record EventMatch(Name event, int column, Fields fields, Tail tail, Map<String, Digits> digits) {
    /** What suggests that a line end was put into the message, as a narrow terminal does. */
    public enum Tail {
        COMPLETE,
        /** It ends in a padded number with fewer digits than the kernel prints. */
        SHORT_NUMBER,
        /** It has some of the fields that its form lists, but not all. */
        FIELDS_MISSING
    }
}
