package dev.bootsoak.selftest;

import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.judge.Judge;
import dev.bootsoak.judge.PackChoice;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.PackSet;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.pack.load.Parameters;
import dev.bootsoak.read.LogReader;
import dev.bootsoak.read.boot.Boot;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Doubt;
import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Outcome;
import dev.bootsoak.rules.RuleResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;

/** Runs the examples of one pack's rules. An example counts only for what its own rule does. Not thread-safe. */
public final class ExampleRunner {
    /**
     * What a rule made of one of its examples.
     *
     * @param tokens those that the rule itself gave
     * @param otherTokens those that other rules gave, which prove nothing about this one
     * @param doubts why the rule could not tell
     */
    public record Run(
            Rule.Example example, Outcome outcome, List<String> tokens, List<String> otherTokens, List<String> doubts) {
        public boolean isAsExpected() {
            if (!example.fails()) {
                return outcome == Outcome.PASSED || outcome == Outcome.NOT_APPLICABLE;
            }
            return outcome == Outcome.FAILED
                    && (example.tokens().isEmpty() || example.tokens().equals(tokens));
        }
    }

    private final Pack pack;
    private final LogReader reader;
    private final Map<String, List<Boot>> bootsByLog = new HashMap<>();

    public ExampleRunner(Pack pack) {
        this.pack = pack;
        this.reader = new LogReader(
                new PackSet(Pack.withDependencies(List.of(pack)), List.of(pack)),
                Limits.DEFAULT,
                LogReader.Depth.RULES);
    }

    /** Runs the rule, which may be a changed form of one of the pack's, in the place of the original. */
    public Run run(Rule rule, Rule.Example example) {
        // As a doubt, an inconclusive rule's own reason would look like any unreadable value.
        Rule failing = rule.fatal() ? rule : rule.withSeverity(Rule.Severity.FAILURE);
        Judge judge = new Judge(new PackChoice(List.of(pack.with(failing)), true), new Parameters(example.settings()));
        List<BootResult> results =
                boots(example).stream().map(boot -> judge.judge(boot).result()).toList();
        String name = rule.name().local();
        Outcome outcome = results.stream()
                .flatMap(boot -> boot.rules().stream())
                .filter(result ->
                        result.pack().equals(pack.name()) && result.rule().equals(name))
                .map(RuleResult::outcome)
                .max(Comparator.naturalOrder())
                .orElse(Outcome.UNKNOWN);
        Predicate<Finding> own = finding ->
                finding.pack().equals(pack.name()) && finding.declaredAs().equals(name);
        List<String> doubts = results.stream()
                .flatMap(boot -> boot.doubts().stream())
                .filter(doubt -> doubt.subject().equals(name))
                .map(Doubt::why)
                .toList();
        return new Run(example, outcome, tokens(results, own), tokens(results, own.negate()), doubts);
    }

    private List<Boot> boots(Rule.Example example) {
        return bootsByLog.computeIfAbsent(example.log(), log -> {
            List<Boot> boots = new ArrayList<>();
            reader.read(LogSource.ofText(example.place().toString(), log), boots::add);
            return boots;
        });
    }

    private static List<String> tokens(List<BootResult> results, Predicate<Finding> wanted) {
        return results.stream()
                .flatMap(boot -> boot.findings().stream())
                .filter(wanted)
                .map(Finding::token)
                .toList();
    }
}
