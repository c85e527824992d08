package dev.bootsoak.judge;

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
    /** Fewer boots than this would not repay the making of a {@link Precedent}. */
    static final int BOOTS_TO_A_PRECEDENT = 8;

    private final List<Rule> running;
    private final List<Rule> declared;
    private final Map<String, List<RuleResult>> lists = new ConcurrentHashMap<>();
    private final AtomicLong boots = new AtomicLong();
    private volatile @Nullable Precedent precedent;

    /** The declared rules are all those of the applied packs, also those that are disabled or do not run. */
    Outcomes(List<Rule> running, List<Rule> declared) {
        this.running = running;
        this.declared = declared;
    }

    /** For each running rule, its outcome on this boot, or null if it must run to tell. */
    @Nullable
    Outcome[] knownFor(Boot boot) {
        Precedent earlier = precedent;
        return earlier == null ? new Outcome[running.size()] : earlier.outcomesFor(boot);
    }

    /** Takes an outcome for each running rule. Boots with the same ones get the same list. */
    @SuppressWarnings("EnumOrdinal") // A text is much quicker to hash and compare than a list.
    List<RuleResult> add(Boot boot, Outcome[] outcomes) {
        if (boots.incrementAndGet() == BOOTS_TO_A_PRECEDENT) {
            precedent = new Precedent(boot, running, outcomes);
        }
        char[] key = new char[outcomes.length];
        for (int i = 0; i < key.length; i++) {
            key[i] = (char) outcomes[i].ordinal();
        }
        return lists.computeIfAbsent(new String(key), any -> list(outcomes));
    }

    private List<RuleResult> list(Outcome[] outcomes) {
        Map<Name, Outcome> byName = new HashMap<>(2 * outcomes.length);
        for (int i = 0; i < outcomes.length; i++) {
            byName.put(running.get(i).name(), outcomes[i]);
        }
        List<RuleResult> results = new ArrayList<>(declared.size());
        for (Rule rule : declared) {
            Name name = rule.name();
            results.add(new RuleResult(name.pack(), name.local(), byName.getOrDefault(name, Outcome.NOT_APPLICABLE)));
        }
        return List.copyOf(results);
    }
}
