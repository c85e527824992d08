package dev.bootsoak.leaks;

import java.util.Arrays;
import org.hipparchus.stat.StatUtils;
import org.hipparchus.stat.descriptive.rank.Percentile;
import org.hipparchus.stat.regression.SimpleRegression;

/** The known values of a series against rising work. They rise when memory leaks. */
@SuppressWarnings("ArrayRecordComponent") // Nothing compares two.
record Points(double[] x, double[] y) {
    /** A value is a spike if it is this many typical deviations off both of its neighbours. */
    private static final int SPIKE = 6;

    /** Spikes that come more often than once in this many samples are the noise of the series. */
    private static final int SAMPLES_FOR_A_SPIKE = 6;

    /** Of samples with equal work, the last one counts. */
    static Points known(double[] work, double[] values, double factor) {
        double[] x = new double[work.length];
        double[] y = new double[work.length];
        int size = 0;
        for (int i = 0; i < work.length; i++) {
            if (!Double.isNaN(values[i])) {
                size -= size > 0 && x[size - 1] == work[i] ? 1 : 0;
                x[size] = work[i];
                y[size++] = values[i] * factor;
            }
        }
        return size == work.length ? new Points(work, y) : new Points(Arrays.copyOf(x, size), Arrays.copyOf(y, size));
    }

    static double median(double[] values) {
        return values.length == 0 ? 0 : StatUtils.percentile(values, 50);
    }

    int size() {
        return x.length;
    }

    int last() {
        return x.length - 1;
    }

    boolean isConstant() {
        for (double value : y) {
            if (value != y[0]) {
                return false;
            }
        }
        return true;
    }

    Points range(int from, int to) {
        return new Points(Arrays.copyOfRange(x, from, to), Arrays.copyOfRange(y, from, to));
    }

    Points from(int first) {
        return range(first, size());
    }

    double[] increments() {
        double[] increments = new double[Math.max(0, last())];
        for (int i = 0; i < increments.length; i++) {
            increments[i] = y[i + 1] - y[i];
        }
        return increments;
    }

    /** The lower quartile of each block, which averages noise away and follows the troughs of a sawtooth. */
    Points inBlocks(int most) {
        if (size() <= most) {
            return this;
        }
        Percentile quartile = new Percentile(25).withEstimationType(Percentile.EstimationType.R_1);
        double[] blockX = new double[most];
        double[] blockY = new double[most];
        for (int block = 0; block < most; block++) {
            int from = (int) ((long) block * size() / most);
            int length = (int) ((long) (block + 1) * size() / most) - from;
            // The work is sorted already.
            blockX[block] = x[from + (length - 1) / 4];
            blockY[block] = quartile.evaluate(y, from, length);
        }
        return new Points(blockX, blockY);
    }

    /** A count that is read while the system changes it can be far off for one sample. */
    Points withoutSpikes() {
        double[] steps = increments();
        double typical = median(steps);
        double deviation = median(
                Arrays.stream(steps).map(step -> Math.abs(step - typical)).toArray());
        double[] smooth = y.clone();
        int spikes = 0;
        for (int i = 1; i < last(); i++) {
            double height =
                    Math.max(Math.min(smooth[i - 1], y[i + 1]) - y[i], y[i] - Math.max(smooth[i - 1], y[i + 1]));
            // After the edge of a sawtooth the series goes on from another level; after a spike, from where it was.
            double shift = Math.abs(y[i + 1] - smooth[i - 1] - 2 * typical);
            if (height > SPIKE * deviation && height > 2 * shift) {
                smooth[i] = Math.rint((smooth[i - 1] + y[i + 1]) / 2);
                spikes++;
            }
        }
        return spikes <= Math.max(1, size() / SAMPLES_FOR_A_SPIKE) ? new Points(x, smooth) : this;
    }

    /** For each point, the least value from there on: what was taken and never given back. */
    double[] lowerEnvelope() {
        double[] envelope = y.clone();
        for (int i = last() - 1; i >= 0; i--) {
            envelope[i] = Math.min(envelope[i], envelope[i + 1]);
        }
        return envelope;
    }

    /** How far the series rises only to fall back. A fall from where it started is no such noise. */
    double noise() {
        double[] heights = lowerEnvelope();
        double lowestBefore = y[0];
        for (int i = 0; i < size(); i++) {
            lowestBefore = Math.min(lowestBefore, y[i]);
            heights[i] = y[i] - Math.max(lowestBefore, heights[i]);
        }
        return StatUtils.percentile(heights, 85);
    }

    /** What the last samples hold above the first. */
    double kept() {
        return Math.max(0, median(Arrays.copyOfRange(y, Math.max(0, size() - 3), size())) - y[0]);
    }

    SimpleRegression regression() {
        SimpleRegression regression = new SimpleRegression();
        for (int i = 0; i < size(); i++) {
            regression.addData(x[i], y[i]);
        }
        return regression;
    }

    /** The chance of so steady a rise in mere noise. */
    double chanceOfRise() {
        SimpleRegression line = regression();
        if (size() < 3 || !(line.getSlope() > 0)) {
            return 1;
        }
        return line.getSlopeStdErr() > 0 ? line.getSignificance() : 0;
    }
}
