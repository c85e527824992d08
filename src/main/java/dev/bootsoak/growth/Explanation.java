package dev.bootsoak.growth;

import static dev.bootsoak.growth.Words.number;

import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** What a decision showed, as figures and as sentences. */
record Explanation(
        Words words,
        Contrast contrast,
        Decision decision,
        List<Level> levels,
        @Nullable BigFraction capacity) {

    Comparison.Fit fit() {
        return new Comparison.Fit(
                Words.exact(contrast.base().work()),
                Words.exact(contrast.top().work()),
                contrast.growth().doubleValue(),
                contrast.intercept().doubleValue(),
                contrast.slope().doubleValue(),
                decision == Decision.FIXED_COST ? ruledOut().doubleValue() : null,
                approximate(exhaustedAfter()),
                contrast.hasRepeats() ? contrast.noise() : null,
                approximate(warmUp()));
    }

    String headline() {
        return switch (decision) {
            case FIXED_COST -> "a fixed cost of about " + words.amount(rounded(contrast.intercept())) + ", not a leak";
            case LEAK -> "a leak of " + words.rate(leakRate());
            case TOO_LITTLE_WORK -> "too few " + words.growth().workUnit().many() + " to rule out a slow leak";
            case UNREPEATED -> "the growth may be a leak or one noisy boot";
            case SHRINKS ->
                "'" + measure() + "' shrinks as the "
                        + words.growth().workUnit().many() + " rise";
            case TOO_NOISY -> "the boots differ too much to tell";
        };
    }

    List<String> details() {
        List<String> sentences = new ArrayList<>(List.of(growthSentence(), conclusion()));
        BigFraction exhaustedAfter = exhaustedAfter();
        if (exhaustedAfter != null && capacity != null) {
            sentences.add("At this rate all " + words.amount(capacity) + " are gone after about "
                    + words.work(roughly(exhaustedAfter)) + ".");
        }
        BigFraction warmUp = warmUp();
        if (warmUp != null && warmUp.signum() > 0) {
            sentences.add("The growth of " + number(warmUp) + " from "
                    + number(levels.get(0).work()) + " to "
                    + words.work(contrast.base().work()) + " counts as warm-up.");
        }
        outlier()
                .ifPresent(level ->
                        sentences.add("But at " + words.work(level.work()) + ", which the verdict does not use, '"
                                + measure() + "' was " + number(level.mean()) + ": repeat that boot."));
        sentences.add(noiseSentence());
        return sentences;
    }

    /** A level between base and top that speaks against a fixed cost. */
    private Optional<Level> outlier() {
        Level base = contrast.base();
        return levels.stream()
                .filter(level -> decision == Decision.FIXED_COST
                        && level.work().compareTo(base.work()) > 0
                        && level.work().compareTo(contrast.top().work()) < 0
                        && new Contrast(base, level, criteria())
                                        .growth()
                                        .abs()
                                        .compareTo(criteria().tolerance())
                                > 0)
                .findFirst();
    }

    private String growthSentence() {
        String beyond = criteria().slope().signum() == 0
                ? ""
                : " beyond the expected " + words.slope(criteria().slope());
        return "From " + number(contrast.base().work()) + " to "
                + words.work(contrast.top().work()) + ", '" + measure()
                + "' went from " + number(contrast.base().mean()) + " to "
                + number(contrast.top().mean())
                + (contrast.hasRepeats() ? " on average" : "") + ": a growth of " + number(contrast.growth()) + beyond
                + ", against a tolerance of " + number(criteria().tolerance()) + ".";
    }

    private String conclusion() {
        return switch (decision) {
            case FIXED_COST -> "That rules out a leak faster than " + words.rate(ruledOut()) + ".";
            case LEAK ->
                contrast.intercept().signum() >= 0
                        ? "Apart from the leak, the fixed cost is about " + words.amount(rounded(contrast.intercept()))
                                + "."
                        : "No fixed cost shows beside the leak.";
            case TOO_LITTLE_WORK ->
                "A fixed cost needs " + number(criteria().span()) + " times the "
                        + words.growth().workUnit().many()
                        + " in the longer boot, and enough between the two to rule out "
                        + words.rate(criteria().resolution()) + ".";
            case UNREPEATED -> "Without repeats, only a growth above twice the tolerance is a leak.";
            case SHRINKS -> "Something may be released twice, and that can hide under a fixed cost.";
            case TOO_NOISY ->
                "Single pairs of boots grew by " + number(contrast.range().low()) + " to "
                        + number(contrast.range().high()) + ", and the 90% interval of the mean is "
                        + number(contrast.meanInterval().low()) + " to "
                        + number(contrast.meanInterval().high()) + ".";
        };
    }

    private String noiseSentence() {
        return contrast.hasRepeats()
                ? "Noise was measured: a standard deviation of " + number(contrast.noise()) + " over "
                        + Words.boots(contrast.base().size() + contrast.top().size()) + "."
                : "Noise was not measured: there is one boot at each count.";
    }

    private BigFraction leakRate() {
        return contrast.growth().divide(contrast.distance());
    }

    /** Less than one unit cannot show, whatever the tolerance. */
    private BigFraction ruledOut() {
        BigFraction tolerance = criteria().tolerance();
        return (tolerance.signum() > 0 ? tolerance : BigFraction.ONE).divide(contrast.distance());
    }

    private @Nullable BigFraction exhaustedAfter() {
        if (decision != Decision.LEAK || capacity == null || contrast.slope().signum() <= 0) {
            return null;
        }
        BigFraction work = capacity.subtract(contrast.intercept()).divide(contrast.slope());
        return work.signum() > 0 ? work : null;
    }

    private @Nullable BigFraction warmUp() {
        Level lowest = levels.get(0);
        return lowest.work().equals(contrast.base().work())
                ? null
                : new Contrast(lowest, contrast.base(), criteria()).growth();
    }

    private String measure() {
        return words.growth().measure().local();
    }

    private Criteria criteria() {
        return contrast.criteria();
    }

    private static BigFraction rounded(BigFraction value) {
        return new BigFraction(
                Words.exact(value).setScale(0, RoundingMode.HALF_UP).toBigIntegerExact());
    }

    /** An extrapolation is good for three digits at best. */
    private static BigFraction roughly(BigFraction value) {
        return new BigFraction(
                Words.exact(rounded(value)).round(new MathContext(3)).toBigIntegerExact());
    }

    private static @Nullable Double approximate(@Nullable BigFraction value) {
        return value == null ? null : value.doubleValue();
    }
}
