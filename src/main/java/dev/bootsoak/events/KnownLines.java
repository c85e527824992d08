package dev.bootsoak.events;

import dev.bootsoak.capture.Line;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * What lines read as, by their text. The boots of a soak print mostly the same lines, so each is parsed once and not
 * once in every log. Thread-safe.
 */
final class KnownLines {
    static final int USUAL_CAPACITY = 2048;
    private static final int LONGEST_LINE = 400;

    /**
     * A line that holds one undamaged message.
     *
     * @param opensMessage whether it cannot be the rest of a cut one
     */
    record Single(Reading reading, boolean opensMessage) {}

    private final Map<String, Single> byText = new ConcurrentHashMap<>();
    private final int capacity;

    KnownLines(int capacity) {
        this.capacity = capacity;
    }

    /** Null if the line has to be parsed. */
    @Nullable
    Single recall(Line line) {
        Single known = suits(line) ? byText.get(line.text()) : null;
        if (known == null) {
            return null;
        }
        return new Single(known.reading.movedTo(known.reading.message().on(line)), known.opensMessage);
    }

    /** Takes a line that {@link #suits}. */
    void remember(Line line, Single single) {
        byText.put(line.text(), single);
        if (byText.size() > capacity) {
            // Lines that came once go with those that recur, which soon come back.
            byText.clear();
        }
    }

    /** Whether the line is short, and its text is all that decides how it reads. */
    static boolean suits(Line line) {
        int length = line.text().length();
        return length <= LONGEST_LINE && line.isTerminated() && !line.hasNoise(0, length);
    }
}
