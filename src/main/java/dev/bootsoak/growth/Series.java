package dev.bootsoak.growth;

import dev.bootsoak.judge.Sample;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The samples that one comparison is about. See {@link Analysis} for the kernel and the key. */
record Series(@Nullable String kernel, @Nullable String key, List<Sample> samples) {
    static List<Series> byKey(@Nullable String kernel, List<Sample> samples) {
        Map<String, Series> series = new LinkedHashMap<>();
        samples.forEach(sample -> series.computeIfAbsent(
                        Objects.toString(sample.key(), ""), any -> new Series(kernel, sample.key(), new ArrayList<>()))
                .samples
                .add(sample));
        return List.copyOf(series.values());
    }

    /**
     * Whether the keys are levels of one series, like the rungs of a ladder, and not series of their own, like slab caches.
     * They are if the work differs between the keys of a boot, or if each boot brings one key that has one amount of work.
     */
    static boolean keysAreLevels(List<List<Sample>> byBoot, List<Series> byKey) {
        return byBoot.stream().anyMatch(Series::differInWork)
                || (byBoot.stream().allMatch(boot -> boot.size() == 1)
                        && byKey.stream().noneMatch(each -> differInWork(each.samples)));
    }

    private static boolean differInWork(List<Sample> samples) {
        return samples.stream()
                .anyMatch(sample -> sample.work().compareTo(samples.get(0).work()) != 0);
    }
}
