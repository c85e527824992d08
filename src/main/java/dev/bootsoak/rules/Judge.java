package dev.bootsoak.rules;

import dev.bootsoak.events.Boot;
import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Parameters;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.pack.Value;
import dev.bootsoak.rules.FindingWriter.Written;
import dev.bootsoak.rules.Trial.Ruling;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Judges boots with a fixed choice of packs and parameters. Thread-safe. */
public final class Judge {
    private final PackChoice choice;
    private final Parameters parameters;
    private final List<Pack> loaded;
    private final Catalog catalog;

    public Judge(PackChoice choice, Parameters parameters) {
        this.choice = choice;
        this.parameters = parameters;
        this.loaded = choice.loaded();
        this.catalog = new Catalog(loaded);
    }

    public List<Pack> loaded() {
        return loaded;
    }

    public Judgement judge(Boot boot) {
        PackChoice.Selection selection = choice.select(boot);
        List<Rule> rules = enabledRules(selection);
        Trial trial = new Trial(boot, catalog, rules, parameters.resolve(loaded, selection.applied()));
        List<Ruling> rulings = rules.stream().map(trial::ruling).toList();

        List<Doubt> doubts = new ArrayList<>();
        selection.doubts().forEach(why -> doubts.add(new Doubt(Doubt.LOG, why, null)));
        List<Measured> measures = Measures.take(selection.applied(), trial, doubts);
        rulings.forEach(ruling -> doubts.addAll(FindingWriter.doubts(ruling)));
        if (doubts.isEmpty()
                && measures.stream().allMatch(Measured::optional)
                && rulings.stream().allMatch(ruling -> ruling.outcome() == Outcome.NOT_APPLICABLE)) {
            doubts.add(new Doubt(Doubt.LOG, "no rule applied, so nothing was checked", null));
        }

        FindingWriter writer = new FindingWriter(boot, catalog, trial.evaluator());
        List<Written> failed = rulings.stream()
                .filter(ruling -> ruling.outcome() == Outcome.FAILED)
                .map(writer::write)
                .toList();
        BootResult result = new BootResult(
                boot.log(),
                boot.number(),
                selection.applied().stream().map(Pack::name).toList(),
                measures,
                Causes.arrange(failed, links(failed, trial)),
                failed.stream().mapToLong(Written::omitted).sum(),
                List.copyOf(doubts),
                outcomes(selection, rulings),
                List.of(),
                new CourseReader(boot, selection.applied(), trial.evaluator()).read());
        return new Judgement(result, Measures.samples(selection.active(), catalog, trial));
    }

    /** Looks at a boot that is still running. */
    public Progress progress(Boot soFar) {
        PackChoice.Selection selection = choice.select(soFar);
        Trial trial =
                new Trial(soFar, catalog, enabledRules(selection), parameters.resolve(loaded, selection.applied()));
        return Progress.of(soFar, selection.active(), trial);
    }

    /** The value of an expression that reads only parameters, when the given packs apply. */
    public Value constant(Expr expr, List<Pack> applied) {
        Boot none = new Boot("", 0, Map.of(), Map.of(), null);
        return new Trial(none, catalog, List.of(), parameters.resolve(loaded, applied))
                .evaluator()
                .evaluate(expr, Focus.NONE)
                .value();
    }

    private static List<Rule> enabledRules(PackChoice.Selection selection) {
        Set<Name> disabled = new HashSet<>();
        selection.applied().forEach(pack -> disabled.addAll(pack.disabled()));
        return selection.active().stream()
                .flatMap(pack -> pack.rules().stream())
                .filter(rule -> !disabled.contains(rule.name()))
                .toList();
    }

    private static List<Rule.Link> links(List<Written> failed, Trial trial) {
        return failed.stream()
                .flatMap(written -> written.rule().links().stream())
                .filter(link ->
                        trial.evaluator().evaluate(link.condition(), Focus.NONE).isTrue())
                .toList();
    }

    private static List<RuleResult> outcomes(PackChoice.Selection selection, List<Ruling> rulings) {
        Map<Name, Outcome> outcomes = rulings.stream()
                .collect(Collectors.toMap(ruling -> ruling.rule().name(), Ruling::outcome));
        return selection.applied().stream()
                .flatMap(pack -> pack.rules().stream().map(Rule::name))
                .map(rule ->
                        new RuleResult(rule.pack(), rule.local(), outcomes.getOrDefault(rule, Outcome.NOT_APPLICABLE)))
                .toList();
    }
}
