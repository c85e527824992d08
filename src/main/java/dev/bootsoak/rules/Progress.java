package dev.bootsoak.rules;

import dev.bootsoak.events.Boot;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Rule;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * How far a running boot has come.
 *
 * @param phase the last one reached, if any
 * @param fatal a fatal rule that a line has broken, if any
 */
public record Progress(@Nullable String phase, @Nullable String fatal, boolean finished) {
    static Progress of(Boot boot, List<Pack> packs, Trial trial) {
        Course course = new CourseReader(boot, packs, trial.evaluator()).read();
        return new Progress(
                course.lastReached().map(Course.Phase::name).orElse(null), fatal(trial), isFinished(packs, trial));
    }

    /** What is merely absent may still come. */
    private static @Nullable String fatal(Trial trial) {
        return trial.rules().stream()
                .filter(Rule::fatal)
                .filter(rule -> trial.ruling(rule).failures().stream()
                        .flatMap(Witness::lines)
                        .findAny()
                        .isPresent())
                .map(rule -> rule.name().local())
                .findFirst()
                .orElse(null);
    }

    /** A pack knows better than those that it includes. */
    private static boolean isFinished(List<Pack> packs, Trial trial) {
        List<Pack> deciding = packs.stream()
                .filter(pack -> !pack.hints().finished().isEmpty())
                .toList();
        Set<String> overruled = deciding.stream()
                .flatMap(pack -> Pack.withIncludes(pack.includes()).stream())
                .map(Pack::name)
                .collect(Collectors.toSet());
        return deciding.stream()
                .filter(pack -> !overruled.contains(pack.name()))
                .flatMap(pack -> pack.hints().finished().stream())
                .anyMatch(condition ->
                        trial.evaluator().evaluate(condition, Focus.NONE).isTrue());
    }
}
