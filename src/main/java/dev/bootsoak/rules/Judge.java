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
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Judges boots with a fixed choice of packs and parameters. Thread-safe. */
public final class Judge {
    private final PackChoice choice;
    private final Parameters parameters;
    private final List<Pack> loaded;
    private final Catalog catalog;
    private final List<Name> signs;

    /** By the signs that a boot shows. */
    private final Map<BitSet, Agenda> agendas = new ConcurrentHashMap<>();

    public Judge(PackChoice choice, Parameters parameters) {
        this.choice = choice;
        this.parameters = parameters;
        this.loaded = choice.loaded();
        this.catalog = new Catalog(loaded);
        this.signs = loaded.stream().flatMap(PackChoice::signs).toList();
    }

    public List<Pack> loaded() {
        return loaded;
    }

    public Judgement judge(Boot boot) {
        Agenda agenda = agendaFor(boot);
        Trial trial = new Trial(boot, catalog, agenda.rules(), agenda.parameters());
        List<Doubt> doubts = new ArrayList<>();
        agenda.selection().doubts().forEach(why -> doubts.add(new Doubt(Doubt.LOG, why, null)));
        List<Measured> measures = Measures.take(agenda.measures(), trial, doubts);

        FindingWriter writer = new FindingWriter(boot, catalog, trial.evaluator());
        List<Written> failed = new ArrayList<>();
        boolean applied = false;
        for (Rule rule : agenda.rules()) {
            Ruling ruling = trial.ruling(rule);
            applied |= ruling.outcome() != Outcome.NOT_APPLICABLE;
            doubts.addAll(FindingWriter.doubts(ruling));
            if (ruling.outcome() == Outcome.FAILED) {
                failed.add(writer.write(ruling));
            }
        }
        if (!applied && doubts.isEmpty() && measures.stream().allMatch(Measured::optional)) {
            doubts.add(new Doubt(Doubt.LOG, "no rule applied, so nothing was checked", null));
        }
        BootResult result = new BootResult(
                boot.log(),
                boot.number(),
                agenda.packNames(),
                measures,
                failed.isEmpty() ? List.of() : Causes.arrange(failed, links(failed, trial)),
                omitted(failed),
                List.copyOf(doubts),
                outcomes(agenda, trial),
                List.of(),
                new CourseReader(boot, agenda.selection().applied(), trial.evaluator()).read());
        return new Judgement(result, Measures.samples(agenda.growths(), catalog, trial));
    }

    /** Looks at a boot that is still running. */
    public Progress progress(Boot soFar) {
        Agenda agenda = agendaFor(soFar);
        return Progress.of(
                soFar, agenda.selection().active(), new Trial(soFar, catalog, agenda.rules(), agenda.parameters()));
    }

    /** The value of an expression that reads only parameters, when the given packs apply. */
    public Value constant(Expr expr, List<Pack> applied) {
        Boot none = new Boot("", 0, Map.of(), Map.of(), null);
        return new Trial(none, catalog, List.of(), parameters.resolve(loaded, applied))
                .evaluator()
                .evaluate(expr, Focus.NONE)
                .value();
    }

    private Agenda agendaFor(Boot boot) {
        BitSet shown = new BitSet();
        for (int i = 0; i < signs.size(); i++) {
            shown.set(i, boot.has(signs.get(i)));
        }
        shown.set(signs.size(), boot.lastLine() != null);
        return agendas.computeIfAbsent(shown, any -> {
            PackChoice.Selection selection = choice.select(boot);
            return Agenda.of(selection, parameters.resolve(loaded, selection.applied()));
        });
    }

    private static long omitted(List<Written> failed) {
        long omitted = 0;
        for (Written written : failed) {
            omitted += written.omitted();
        }
        return omitted;
    }

    private static List<Rule.Link> links(List<Written> failed, Trial trial) {
        return failed.stream()
                .flatMap(written -> written.rule().links().stream())
                .filter(link ->
                        trial.evaluator().evaluate(link.condition(), Focus.NONE).isTrue())
                .toList();
    }

    private static List<RuleResult> outcomes(Agenda agenda, Trial trial) {
        List<RuleResult> outcomes = new ArrayList<>(agenda.declared().size());
        for (Name rule : agenda.declared()) {
            outcomes.add(new RuleResult(rule.pack(), rule.local(), trial.outcomeOf(rule)));
        }
        return Collections.unmodifiableList(outcomes);
    }
}
