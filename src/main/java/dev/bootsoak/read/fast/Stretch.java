package dev.bootsoak.read.fast;

import dev.bootsoak.capture.Mark;
import dev.bootsoak.pack.Name;
import dev.bootsoak.read.boot.SkippedLines;
import dev.bootsoak.read.syntax.Position;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;

/**
 * Lines in a row, of which the shortcuts skipped every one.
 *
 * @param end the line after the last
 * @param skipped what the boot needs from them
 */
record Stretch(Part part, Mark start, Mark end, List<SkippedLines> skipped) {
    /** All that decides whether a line is skipped, while no pack waits for one. */
    record Context(String system, Set<Name> openTables) {}

    /** What one scout reads: the lines that start between two offsets, in the context that the reader had when it set out. */
    record Part(long from, long to, Context context) {}

    /** A scout cannot know how many lines came before, so the reader numbers them again from its own mark. */
    Stretch renumberedFrom(Mark first) {
        long numbers = first.number() - start.number();
        long indices = first.index() - start.index();
        List<SkippedLines> moved = new ArrayList<>();
        for (SkippedLines lines : skipped) {
            moved.add(new SkippedLines(
                    lines.events(),
                    move(lines.first(), numbers, indices),
                    move(lines.last(), numbers, indices),
                    lines.count()));
        }
        return new Stretch(part, first, new Mark(end.offset(), end.number() + numbers, end.index() + indices), moved);
    }

    private static Position move(Position position, long numbers, long indices) {
        return new Position(position.line() + numbers, position.index() + indices, position.column(), position.text());
    }
}
