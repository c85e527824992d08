package dev.bootsoak.read.samples;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of one counter while a log is being read, by the number of their sample. */
final class Track {
    private CounterRow row;
    private double[] values = {};
    private int first;
    private int last = -1;

    /** The track of the next row that has the same name in one listing. */
    @Nullable
    Track namesake;

    /** The row's total, or for rows that add up, how many there were. */
    @Nullable
    Track companion;

    Track(CounterRow row) {
        this.row = row;
    }

    CounterRow row() {
        return row;
    }

    boolean has(int sample) {
        return last == sample;
    }

    boolean hasAnyFrom(int sample) {
        return last >= sample;
    }

    void setLeft(double left) {
        row = row.withLeft(left);
    }

    /** Notes that the sample has the row, without keeping a value. */
    void mark(int sample) {
        last = sample;
    }

    /** Adds to the sample's value, if it has one already. */
    void add(int sample, double value) {
        first = values.length == 0 ? sample : first;
        int length = values.length;
        if (sample - first >= length) {
            values = Arrays.copyOf(values, Math.max(sample - first + 1, length + length / 2 + 8));
            Arrays.fill(values, length, values.length, Double.NaN);
        }
        values[sample - first] = has(sample) ? values[sample - first] + value : value;
        last = sample;
    }

    double[] at(int[] samples) {
        double[] picked = new double[samples.length];
        for (int i = 0; i < samples.length; i++) {
            int at = samples[i] - first;
            picked[i] = at >= 0 && at < values.length ? values[at] : Double.NaN;
        }
        return picked;
    }

    void forgetBefore(int sample) {
        if (sample > first) {
            values = last < sample || values.length == 0
                    ? new double[0]
                    : Arrays.copyOfRange(values, sample - first, values.length);
            first = sample;
        }
    }
}
