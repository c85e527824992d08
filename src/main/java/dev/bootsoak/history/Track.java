package dev.bootsoak.history;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One number over all the builds.
 *
 * @param measure the name of a measure or a counter; for its rate, with the unit of work
 * @param values NaN for a build that is a gap
 * @param isWorse whether its last level is worse than its first
 */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares two tracks.
public record Track(String measure, double[] values, List<Change> changes, boolean isWorse) {
    /** Where a drift begins or ends, a jump of fewer deviations of the noise is a bend and no step. */
    private static final int BEND = 4;

    /**
     * A step between two builds, or a drift from the one to the other.
     *
     * @param before and {@code after} are the indexes of those builds
     * @param isWorse null if neither direction is
     */
    public record Change(
            boolean isDrift,
            int before,
            int after,
            double from,
            double to,
            @Nullable Boolean isWorse) {
        /** The first build that shows it. */
        public int at() {
            return isDrift ? before : after;
        }
    }

    static Track of(String measure, double[] values, double leastNoise, boolean isLoss) {
        Segments partition = new Segments(values, leastNoise);
        List<Segments.Segment> segments = partition.find();
        List<Change> changes = new ArrayList<>();
        Segments.Segment previous = null;
        for (Segments.Segment segment : segments) {
            if (previous != null
                    && (!(previous.drifts() || segment.drifts())
                            || Math.abs(segment.from() - previous.to()) > BEND * partition.noise())) {
                changes.add(new Change(
                        false,
                        previous.last(),
                        segment.first(),
                        previous.to(),
                        segment.from(),
                        isLoss ? segment.from() > previous.to() : null));
            }
            if (segment.drifts()) {
                changes.add(new Change(
                        true,
                        segment.first(),
                        segment.last(),
                        segment.from(),
                        segment.to(),
                        isLoss ? segment.to() > segment.from() : null));
            }
            previous = segment;
        }
        boolean isWorse = isLoss
                && !changes.isEmpty()
                && previous != null
                && previous.to() - segments.get(0).from() > (changes.size() == 1 ? 0 : 2 * partition.noise());
        return new Track(measure, values, List.copyOf(changes), isWorse);
    }
}
