package dev.bootsoak.read.fast;

import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.capture.Mark;
import dev.bootsoak.read.boot.SkippedLines;
import dev.bootsoak.read.fast.Stretch.Part;
import java.util.List;
import java.util.Set;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Runs the shortcuts over one part of a log, ahead of its reader, and reports each {@link Stretch}. It parses the lines between
 * them only to learn their shapes; the reader reads those itself.
 */
final class Scout implements Consumer<LineScanner> {
    /** Past this many lines that need a parse, the part has too little to skip. */
    private static final int MOST_PARSED = 2000;

    /** The true number is not known. Any will do that says an LF came before. */
    private static final long FIRST_LINE = 2;

    private final Shortcuts shortcuts;
    private final Part part;
    private final BooleanSupplier isWanted;
    private final Consumer<Stretch> found;
    private @Nullable Mark start;
    private int parsed;

    /** The shortcuts must be new, so that the first line of each shape is left to the reader. */
    Scout(Shortcuts shortcuts, Part part, BooleanSupplier isWanted, Consumer<Stretch> found) {
        this.shortcuts = shortcuts;
        this.part = part;
        this.isWanted = isWanted;
        this.found = found;
    }

    /** From the log's first line it jumps to the part, and it stops at the first line after the part. */
    @Override
    public void accept(LineScanner log) {
        if (log.offset() < part.from()) {
            log.jumpTo(new Mark(part.from(), FIRST_LINE, FIRST_LINE));
            log.pauseAt(part.to());
        } else if (log.offset() >= part.to() || !isWanted.getAsBoolean()) {
            endStretch(log);
            log.stop();
        } else if (log.offset() > part.from()) {
            // The jump may have landed inside a line, so that one is left out.
            scout(log);
        }
    }

    private void scout(LineScanner log) {
        String system = part.context().system();
        start = start != null ? start : log.mark();
        if (!shortcuts.skip(log, system, part.context().openTables(), true)) {
            endStretch(log);
            if (++parsed > MOST_PARSED
                    || !shortcuts.read(log.clean(), system, Set.of()).system().equals(system)) {
                log.stop();
            }
        }
    }

    private void endStretch(LineScanner log) {
        List<SkippedLines> skipped = shortcuts.takeSkipped();
        if (start != null && start.offset() < log.offset()) {
            found.accept(new Stretch(part, start, log.mark(), skipped));
        }
        start = null;
    }
}
