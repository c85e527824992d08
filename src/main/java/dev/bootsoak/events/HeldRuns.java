package dev.bootsoak.events;

import dev.bootsoak.capture.LineScanner;
import org.jspecify.annotations.Nullable;

/**
 * Spares the grammar a run of lines of one shape while the {@link Rejoiner} waits. They cannot just be counted, because
 * the message that it holds back may yet open a boot or a report.
 */
final class HeldRuns {
    private final Rejoiner rejoiner;
    private final Vocabulary vocabulary;

    /** That of the line before, if it was held. */
    private @Nullable Shape shape;

    HeldRuns(Rejoiner rejoiner, Vocabulary vocabulary) {
        this.rejoiner = rejoiner;
        this.vocabulary = vocabulary;
    }

    /** Gives a line to the waiting rejoiner. */
    void accept(LineScanner raw) {
        Shape before = rejoiner.justHeld() == null ? null : shape;
        if (before != null && raw.isTerminated() && before.fits(raw)) {
            rejoiner.hold(before.readingOf(raw.clean()));
            return;
        }
        rejoiner.accept(raw.clean());
        Reading held = rejoiner.justHeld();
        shape = held != null && Shape.standsFor(raw, held, vocabulary) ? new Shape(held) : null;
        if (shape != null && shape.countFollowing(raw) >= Rejoiner.MOST_LINES_HELD) {
            // It is sure to give up before the run ends.
            rejoiner.flush();
        }
    }
}
