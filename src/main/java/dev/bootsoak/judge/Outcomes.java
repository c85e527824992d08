package dev.bootsoak.judge;

import dev.bootsoak.judge.RuleRunner.RuleRun;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.read.boot.Boot;
import dev.bootsoak.rules.Outcome;
import dev.bootsoak.rules.RuleResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** The outcomes of some rules on the boots so far, kept so that a like boot costs little time and memory. Thread-safe. */
final class Outcomes {
    /** The boot with this number becomes the {@link Precedent} for all later ones. Fewer would not repay making one. */
    static final int BOOTS_TO_A_PRECEDENT = 8;

    private final int running;
    private final List<Rule> declared;
    private final Map<String, List<RuleResult>> lists = new ConcurrentHashMap<>();
    private final AtomicLong boots = new AtomicLong();
    private volatile @Nullable Precedent precedent;

    /** The results list all declared rules, of which only some run: the others are disabled. */
    Outcomes(int running, List<Rule> declared) {
        this.running = running;
        this.declared = declared;
    }

    /** For each running rule, what it would make of this boot, or null if it must run to tell. */
    @Nullable
    RuleRun[] knownFor(Boot boot) {
        Precedent earlier = precedent;
        return earlier == null ? new RuleRun[running] : earlier.runsFor(boot);
    }

    /** Notes what the rules made of a boot, and lists it. Boots with the same outcomes get the same list. */
    @SuppressWarnings("EnumOrdinal") // A text is much quicker to hash and compare than a list.
    List<RuleResult> add(Boot boot, RuleRun[] runs) {
        if (boots.incrementAndGet() == BOOTS_TO_A_PRECEDENT) {
            precedent = new Precedent(boot, runs);
        }
        char[] key = new char[runs.length];
        for (int i = 0; i < key.length; i++) {
            key[i] = (char) runs[i].outcome().ordinal();
        }
        return lists.computeIfAbsent(new String(key), any -> list(runs));
    }

    private List<RuleResult> list(RuleRun[] runs) {
        Map<Name, Outcome> byName = new HashMap<>(2 * runs.length);
        for (RuleRun run : runs) {
            byName.put(run.rule().name(), run.outcome());
        }
        List<RuleResult> results = new ArrayList<>(declared.size());
        for (Rule rule : declared) {
            Name name = rule.name();
            results.add(new RuleResult(name.pack(), name.local(), byName.getOrDefault(name, Outcome.NOT_APPLICABLE)));
        }
        return List.copyOf(results);
    }
}
