package dev.bootsoak.selftest;

import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.events.Boot;
import dev.bootsoak.events.LogReader;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Parameters;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Judge;
import dev.bootsoak.rules.Outcome;
import dev.bootsoak.rules.PackChoice;
import dev.bootsoak.rules.RuleResult;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/** Runs the examples of one pack's rules. An example counts only for what its own rule does. */
public final class ExampleRunner {
    /**
     * What a rule made of one of its examples.
     *
     * @param tokens those that the rule itself gave
     */
    public record Run(Rule.Example example, Outcome outcome, List<String> tokens) {
        public boolean isAsExpected() {
            if (!example.fails()) {
                return outcome == Outcome.PASSED || outcome == Outcome.NOT_APPLICABLE;
            }
            return outcome == Outcome.FAILED && (example.token() == null || tokens.contains(example.token()));
        }
    }

    private final Pack pack;
    private final LogReader reader;

    public ExampleRunner(Pack pack) {
        this.pack = pack;
        this.reader = new LogReader(List.of(pack), Limits.DEFAULT, LogReader.Depth.RULES);
    }

    public Run run(Rule rule, Rule.Example example) {
        List<Boot> boots = new ArrayList<>();
        reader.read(LogSource.ofText(example.place().toString(), example.log()), boots::add);
        Judge judge = new Judge(new PackChoice(List.of(pack), true, null), new Parameters(example.settings()));
        List<BootResult> results =
                boots.stream().map(boot -> judge.judge(boot).result()).toList();
        String name = rule.name().local();
        Outcome outcome = results.stream()
                .flatMap(boot -> boot.rules().stream())
                .filter(result ->
                        result.pack().equals(pack.name()) && result.rule().equals(name))
                .map(RuleResult::outcome)
                .max(Comparator.naturalOrder())
                .orElse(Outcome.UNKNOWN);
        List<String> tokens = results.stream()
                .flatMap(boot -> boot.findings().stream())
                .filter(finding -> finding.pack().equals(pack.name())
                        && finding.declaredAs().equals(name))
                .map(Finding::token)
                .toList();
        return new Run(example, outcome, tokens);
    }
}
