package dev.bootsoak.judge;

import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.rules.Outcome;
import dev.bootsoak.rules.RuleResult;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Lists what each rule made of a boot. Boots with the same outcomes share one list, which keeps a soak small. Thread-safe. */
final class RuleResults {
    private final List<Rule> running;
    private final List<Rule> declared;
    private final Map<String, List<RuleResult>> lists = new ConcurrentHashMap<>();

    /** The declared rules are all those of the applied packs, also those that are disabled or do not run. */
    RuleResults(List<Rule> running, List<Rule> declared) {
        this.running = running;
        this.declared = declared;
    }

    /** Takes an outcome for each running rule. */
    @SuppressWarnings("EnumOrdinal") // A text is much quicker to hash and compare than a list.
    List<RuleResult> of(Outcome[] outcomes) {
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
