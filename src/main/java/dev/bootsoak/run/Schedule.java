package dev.bootsoak.run;

import dev.bootsoak.growth.Comparison;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Which round counts to boot. docs/method.md gives the error rates of looking again and again.
 *
 * @param rounds empty if the command takes no round count
 * @param budget null unless boots are to be added until the comparison decides
 */
public record Schedule(
        List<Long> rounds, int repeat, @Nullable Budget budget) {
    /** One boot measures no noise, and a look at it lets through too many leaks. */
    private static final int BOOTS_BEFORE_A_LOOK = 2;

    public record Budget(int boots, Duration time) {}

    /** How many boots each count gets at the start. */
    public int firstRepeats() {
        return budget == null ? repeat : Math.max(repeat, BOOTS_BEFORE_A_LOOK);
    }

    public List<Long> first() {
        return interleaved(rounds, firstRepeats());
    }

    /** The boots that the comparison asks for, as far as the budget allows; none if more would not help. */
    public List<Long> next(List<Long> booted, Comparison comparison) {
        Comparison.NextStep step = comparison.next();
        if (budget == null
                || step == null
                || !ranAsAsked(booted, comparison)
                || step.work().stream().anyMatch(work -> work.toBigInteger().bitLength() >= Long.SIZE)) {
            return List.of();
        }
        List<Long> counts = step.work().stream().map(BigDecimal::longValue).toList();
        int least = booted.containsAll(counts) ? 1 : BOOTS_BEFORE_A_LOOK;
        int room = (budget.boots - booted.size()) / counts.size();
        return room < least ? List.of() : interleaved(counts, Math.min(room, Math.max(least, step.boots())));
    }

    /** A guest that ignores its round count would be asked for the same boots for ever. */
    private static boolean ranAsAsked(List<Long> booted, Comparison comparison) {
        return comparison.levels().stream()
                .map(level -> level.work().longValue())
                .collect(Collectors.toSet())
                .equals(Set.copyOf(booted));
    }

    /** A host that slows down over the run then slows all counts alike. */
    private static List<Long> interleaved(List<Long> counts, int times) {
        return Collections.nCopies(times, counts).stream().flatMap(List::stream).toList();
    }
}
