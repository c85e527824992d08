package dev.bootsoak.growth;

import dev.bootsoak.rules.Verdict;
import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Fixed cost or leak, for one measure over several boots.
 *
 * @param work the measure that it is set against
 * @param token what a leak is reported as, or null
 * @param explains for a leak, the rules whose failures follow from it
 * @param fix for a leak, what to do
 * @param headline the result in a few words
 * @param details what was shown and what was not, a sentence each
 * @param levels the values at each amount of work, in rising order
 * @param fit null with fewer than two levels
 * @param next what would decide an inconclusive comparison, if more boots can
 * @param series the key that it is about, if the measure has a series for each key
 * @param kernel the one that its boots ran, if other boots ran another; empty if they do not say
 * @param code the kind of result as a token, for the gate format
 */
public record Comparison(
        String measure,
        String work,
        Kind verdict,
        @Nullable String token,
        List<String> explains,
        String fix,
        String headline,
        List<String> details,
        List<Level> levels,
        BigDecimal tolerance,
        BigDecimal expectedSlope,
        @Nullable BigDecimal ceiling,
        @Nullable Fit fit,
        @Nullable NextStep next,
        @Nullable String series,
        @Nullable String kernel,
        String code) {

    public enum Kind {
        FIXED_COST(Verdict.PASS),
        LEAK(Verdict.FAIL),
        INCONCLUSIVE(Verdict.INCONCLUSIVE);

        private final Verdict verdict;

        Kind(Verdict verdict) {
            this.verdict = verdict;
        }

        public Verdict asVerdict() {
            return verdict;
        }

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    public record Level(BigDecimal work, List<BigDecimal> values) {}

    /**
     * The line through the means of the base and top levels.
     *
     * @param growth from base to top, beyond what the pack expects
     * @param ruledOut for a fixed cost, the slowest leak that would have shown
     * @param exhaustedAfter for a leak, the work after which nothing is left
     * @param noise the standard deviation among repeats, or null if there were none
     * @param warmUp the growth below base, or null if there is no level below it
     */
    public record Fit(
            BigDecimal base,
            BigDecimal top,
            double growth,
            double fixed,
            double perWork,
            @Nullable Double ruledOut,
            @Nullable Double exhaustedAfter,
            @Nullable Double noise,
            @Nullable Double warmUp) {}

    /**
     * More boots to run.
     *
     * @param boots how many more at each amount of work
     * @param advice the same as a sentence
     */
    public record NextStep(List<BigDecimal> work, int boots, String advice) {}

    /** This comparison with no further boots to ask for, and a sentence that says what to do instead. */
    public Comparison withAdvice(String advice) {
        return new Comparison(
                measure,
                work,
                verdict,
                token,
                explains,
                fix,
                headline,
                Stream.concat(details.stream(), Stream.of(advice)).toList(),
                levels,
                tolerance,
                expectedSlope,
                ceiling,
                fit,
                null,
                series,
                kernel,
                code);
    }

    /** The measure with its series, as in {@code objects[dentry]}. */
    public String subject() {
        return series == null ? measure : measure + "[" + series + "]";
    }

    /** The headline and details as one text. */
    public String reason() {
        return (series == null ? Character.toUpperCase(headline.charAt(0)) + headline.substring(1) : headline) + ". "
                + String.join(" ", details) + (next == null ? "" : " " + next.advice);
    }
}
