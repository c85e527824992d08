package dev.bootsoak.read.match;

import dev.bootsoak.pack.LinePattern.Hole;
import java.util.List;

/** The atoms of a message that a pattern matched. */
public record Match(int from, int to, List<Capture> captures) {
    /** The atoms that filled a hole. It is {@code enclosed} if the pattern's own text follows it. */
    public record Capture(Hole hole, int from, int to, boolean enclosed) {}
}
