package dev.bootsoak.synth;

import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;

/**
 * The lines of a boot and its faults. docs/selftest.md gives the format.
 *
 * @param faults from name to description, in the template's order
 * @param variables how many slots its formulas use
 */
public record LogTemplate(String file, Map<String, String> faults, List<Step> steps, int variables) {
    /** The variables that every template has, in slot order. */
    static final List<String> GIVEN = List.of("rounds", "lost", "seed", "turn", "random");

    /** Whole-number arithmetic on the variables. */
    interface Formula extends ToLongFunction<long[]> {}

    /**
     * One line of the template.
     *
     * @param faults the step runs if one of these is chosen, or with {@code unless} if none is
     */
    record Step(int line, List<String> faults, boolean unless, Action action) {
        boolean runsWith(List<String> chosen) {
            return faults.stream().anyMatch(chosen::contains) != unless;
        }
    }

    sealed interface Action {}

    record Let(int slot, Formula value) implements Action {}

    record Print(Formula times, List<Piece> pieces) implements Action {}

    /** The lines of a sample, which are printed for each one. */
    record Sample(List<List<Piece>> lines) implements Action {}

    /** Ends the log, after a last line that has no line end. */
    record Stop(List<Piece> pieces) implements Action {}

    sealed interface Piece {}

    record Text(String text) implements Piece {}

    /** In decimal if {@code hexDigits} is 0. */
    record Figure(Formula value, int hexDigits) implements Piece {}

    /** The work of a sample. */
    record Work() implements Piece {}

    /** The counters of a sample, as fields. */
    record Counters() implements Piece {}

    /** The options that write this log. */
    record Options() implements Piece {}
}
