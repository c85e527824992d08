package dev.bootsoak.growth;

import dev.bootsoak.judge.Sample;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.hipparchus.fraction.BigFraction;

/** The samples of one series at one amount of work. */
public record Level(BigFraction work, List<Sample> samples) {
    /** Groups samples by their work, in rising order. */
    static List<Level> of(List<Sample> samples) {
        Map<BigFraction, Level> byWork = new TreeMap<>();
        samples.forEach(sample -> byWork.computeIfAbsent(sample.work(), work -> new Level(work, new ArrayList<>()))
                .samples
                .add(sample));
        return List.copyOf(byWork.values());
    }

    public List<BigFraction> values() {
        return samples.stream().map(Sample::value).toList();
    }

    /** A key comes once in a boot, so only the same key again is certain to be another boot. */
    boolean isRepeated() {
        return samples.stream().map(Sample::key).distinct().count() < samples.size();
    }

    public int size() {
        return samples.size();
    }

    public BigFraction min() {
        return Collections.min(values());
    }

    public BigFraction max() {
        return Collections.max(values());
    }

    public BigFraction mean() {
        return values().stream().reduce(BigFraction.ZERO, BigFraction::add).divide(size());
    }

    /** The sample that is furthest from the mean. */
    Sample farthest() {
        BigFraction mean = mean();
        return Collections.max(
                samples,
                Comparator.comparing(sample -> sample.value().subtract(mean).abs()));
    }

    double sumOfSquares() {
        BigFraction mean = mean();
        return values().stream()
                .mapToDouble(value -> value.subtract(mean).pow(2).doubleValue())
                .sum();
    }
}
