package dev.bootsoak.pack;

import dev.bootsoak.grammar.RulesParser;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** Builds a pack's {@link Hints}. */
final class HintsBuilder {
    private HintsBuilder() {}

    static Hints build(RulesParser.PackContext tree, Scope scope) {
        List<Hints.Phase> phases = tree.getRuleContexts(RulesParser.PhaseContext.class).stream()
                .map(node -> new Hints.Phase(
                        node.name(0).getText(), scope.events.get(node.name(1)).name()))
                .toList();
        List<Template> replays = tree.getRuleContexts(RulesParser.ReplayContext.class).stream()
                .map(node -> new ExprBuilder(scope, null).template(List.of(node.STRING())))
                .toList();
        Set<String> keys = tree.getRuleContexts(RulesParser.VolatileKeysContext.class).stream()
                .flatMap(node -> node.names().name().stream())
                .map(RulesParser.NameContext::getText)
                .collect(Collectors.toUnmodifiableSet());
        return new Hints(phases, replays, keys);
    }
}
