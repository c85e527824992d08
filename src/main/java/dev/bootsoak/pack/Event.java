package dev.bootsoak.pack;

import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Something that a log can say, in one or more forms.
 *
 * @param unless patterns of messages that are not this event, whatever else they hold
 */
public record Event(Name name, Map<String, Type> fields, List<Form> forms, List<LinePattern> unless) {
    /** The fields that {@code each field} gives. */
    public static final String KEY = "key";

    public static final String VALUE = "value";

    /** In a {@code let}, the message's first tag in lower case. */
    public static final String TAG = "tag";

    /**
     * One way in which a log says it.
     *
     * @param eachField whether every {@code key=value} of the message is an occurrence of its own
     */
    public record Form(
            Trigger trigger,
            LinePattern pattern,
            List<Field> with,
            boolean eachField,
            List<Binding> bindings,
            @Nullable Filter filter) {}

    /** Which messages a form is tried on. */
    public enum Trigger {
        ANY,
        /** The first message of a line, when a second one cut it. */
        CUT,
        /** A message that held NUL bytes. */
        NOISY,
        /** A message with a kernel timestamp. */
        TIMED,
        /** Any message, where no word or quotation mark stands right before the match. */
        LEADING,
        /** Any message that holds the pattern's text, even inside a word, where no other event accounts for it. */
        STRAY;

        /** A damaged line is parsed whatever it holds, so a pattern for one needs no fixed text. */
        public boolean isDamage() {
            return this == CUT || this == NOISY;
        }
    }

    /** A {@code key=value} read by name, wherever it stands in the message. */
    public record Field(String key, String name, LinePattern.Kind kind) {}

    /** A field set by {@code let}: a number, or text in which {@link Expr.OwnField}s stand for other fields. */
    public record Binding(String name, Template value) {}

    /** Keeps only the occurrences whose field is one of the words. */
    public record Filter(String field, Set<String> words) {}
}
