package dev.bootsoak.read.fast;

import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.Line;
import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.capture.StoredLog;
import dev.bootsoak.pack.Name;
import dev.bootsoak.read.boot.SkippedLines;
import dev.bootsoak.read.fast.Stretch.Context;
import dev.bootsoak.read.match.Dialects;
import dev.bootsoak.read.repair.LineReading;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;

/** Shortcuts that also jump over the lines which {@link Scouts} have skipped on other cores. */
public final class ScoutedPath implements Shortcuts {
    private final Shortcuts own;
    private final Scouts scouts;
    private final long lookEvery;
    private final List<SkippedLines> jumpedOver = new ArrayList<>();
    private Context context = new Context(Dialects.NO_SYSTEM, Set.of());
    private long contextSince;

    /** The offset at which to look for a stretch again. Looking at every line would cost more than skipping it. */
    private long nextLook;

    private ScoutedPath(Shortcuts own, Scouts scouts, Scouting scouting) {
        this.own = own;
        this.scouts = scouts;
        this.lookEvery = scouting.sliver();
        // By the end of the first part, the log has mostly shown which system it is of.
        this.nextLook = scouting.part();
    }

    /** Plain shortcuts, unless the log is a file with a part left for a scout. Each call of the supplier gives new ones. */
    public static Shortcuts of(Supplier<Shortcuts> fresh, LogSource source, Limits limits, Scouting scouting) {
        StoredLog log = scouting.scouts() > 0 ? StoredLog.of(source) : null;
        return log != null && log.size() > 2 * scouting.part()
                ? new ScoutedPath(fresh.get(), new Scouts(fresh, log, limits, scouting), scouting)
                : fresh.get();
    }

    @Override
    public boolean skip(LineScanner line, String system, Set<Name> openTables, boolean mayMoveOn) {
        long offset = line.offset();
        if (!system.equals(context.system()) || !openTables.equals(context.openTables())) {
            context = new Context(system, openTables);
            contextSince = offset;
        }
        if (offset >= nextLook && mayMoveOn && line.canJump()) {
            scouts.follow(offset, context);
            Stretch stretch = scouts.take(offset);
            if (stretch != null && guessedRight(stretch.part())) {
                jump(line, stretch.renumberedFrom(line.mark()));
                return true;
            }
            long nextStretch = scouts.nextAfter(offset);
            line.pauseAt(nextStretch);
            nextLook = Math.min(nextStretch, offset + lookEvery);
        }
        return own.skip(line, system, openTables, mayMoveOn);
    }

    /** The guess must hold from the part's start, because the scout learnt its shapes there. */
    private boolean guessedRight(Stretch.Part part) {
        return part.context().equals(context) && contextSince <= part.from();
    }

    private void jump(LineScanner line, Stretch stretch) {
        jumpedOver.addAll(own.takeSkipped());
        jumpedOver.addAll(stretch.skipped());
        line.jumpTo(stretch.end());
    }

    @Override
    public LineReading read(Line line, String system, Set<String> waiting) {
        return own.read(line, system, waiting);
    }

    @Override
    public List<SkippedLines> takeSkipped() {
        List<SkippedLines> skipped = new ArrayList<>(jumpedOver);
        skipped.addAll(own.takeSkipped());
        jumpedOver.clear();
        return skipped;
    }

    @Override
    public void close() {
        scouts.dismiss();
    }
}
