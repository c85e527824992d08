package dev.bootsoak.growth;

import dev.bootsoak.growth.Comparison.NextStep;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.hipparchus.fraction.BigFraction;

/** Says which boots would decide an inconclusive comparison. */
record Planner(Words words, Criteria criteria) {
    /** Three boots a level is the least that the method was calibrated with. */
    private static final int FIRST_REPEATS = 2;

    /** Past this, more work is the cheaper way to outgrow the noise. */
    private static final int MOST_REPEATS = 20;

    /** A shorter run is mostly start-up. */
    private static final int SHORTEST_BASE = 100;

    /** For a single level: a shorter run if that would be enough, since it is quicker, else a longer one. */
    NextStep second(Level only) {
        BigFraction lower = only.work().divide(criteria.span());
        BigFraction whole = new BigFraction(lower.getNumerator().divide(lower.getDenominator()));
        boolean usable =
                whole.compareTo(new BigFraction(SHORTEST_BASE)) >= 0 && criteria.isEnoughWork(whole, only.work());
        return step(1, List.of(usable ? whole : criteria.enoughWorkAbove(only.work())));
    }

    Optional<NextStep> after(Decision decision, Contrast contrast) {
        List<BigFraction> both = List.of(contrast.base().work(), contrast.top().work());
        return switch (decision) {
            case FIXED_COST, LEAK -> Optional.empty();
            case TOO_LITTLE_WORK -> Optional.of(longerRun(contrast));
            case UNREPEATED -> Optional.of(step(FIRST_REPEATS, both));
            case SHRINKS -> Optional.of(contrast.hasRepeats() ? longerRun(contrast) : step(FIRST_REPEATS, both));
            case TOO_NOISY -> Optional.of(repeats(contrast, both));
        };
    }

    /** Far enough above today's top to make that the base. */
    private NextStep longerRun(Contrast contrast) {
        return step(1, List.of(criteria.enoughWorkAbove(contrast.top().work())));
    }

    private NextStep repeats(Contrast contrast, List<BigFraction> both) {
        double room =
                contrast.growth().abs().subtract(criteria.tolerance()).abs().doubleValue();
        return IntStream.rangeClosed(1, MOST_REPEATS)
                .filter(more -> contrast.margin(more) < room)
                .mapToObj(more -> step(more, both))
                .findFirst()
                .orElseGet(() -> step(
                        1 + FIRST_REPEATS,
                        List.of(criteria.enoughWorkAbove(contrast.top().work()))));
    }

    private NextStep step(int boots, List<BigFraction> work) {
        List<BigDecimal> amounts = work.stream().map(Words::exact).toList();
        String where = work.size() == 1
                ? "at " + words.work(work.get(0))
                : "at each of " + work.stream().map(Words::number).collect(Collectors.joining(" and ")) + " "
                        + words.growth().workUnit().many();
        return new NextStep(
                amounts,
                boots,
                "Run " + boots + (boots == 1 ? " more boot " : " more boots ") + where
                        + ", then compare all the logs.");
    }
}
