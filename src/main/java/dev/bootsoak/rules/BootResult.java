package dev.bootsoak.rules;

import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;

/**
 * The verdict on one boot.
 *
 * @param boot its position in the log, from 1
 * @param packs the packs that applied
 * @param findings each root cause, followed by its symptoms
 * @param omitted how many more failures there were than the findings show
 */
public record BootResult(
        String log,
        int boot,
        List<String> packs,
        List<Measured> measures,
        List<Finding> findings,
        long omitted,
        List<Doubt> doubts,
        List<RuleResult> rules,
        List<Waiver> waived,
        Course course) {

    public BootResult with(List<Finding> otherFindings, List<Doubt> otherDoubts, List<Waiver> otherWaived) {
        return new BootResult(
                log, boot, packs, measures, otherFindings, omitted, otherDoubts, rules, otherWaived, course);
    }

    public BootResult with(Course otherCourse) {
        return new BootResult(log, boot, packs, measures, findings, omitted, doubts, rules, waived, otherCourse);
    }

    public Verdict verdict() {
        if (!findings.isEmpty()) {
            return Verdict.FAIL;
        }
        return doubts.isEmpty() ? Verdict.PASS : Verdict.INCONCLUSIVE;
    }

    /** Empty if the measure is unknown, is text, or does not exist. */
    public Optional<BigDecimal> measure(String name) {
        return measures.stream()
                .filter(measure -> measure.name().equals(name))
                .findFirst()
                .map(Measured::number);
    }

    public List<String> tokens() {
        return findings.stream().map(Finding::token).toList();
    }

    public long count(Outcome outcome) {
        long count = 0;
        for (RuleResult rule : rules) {
            count += rule.outcome() == outcome ? 1 : 0;
        }
        return count;
    }
}
