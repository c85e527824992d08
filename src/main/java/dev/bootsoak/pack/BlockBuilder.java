package dev.bootsoak.pack;

import dev.bootsoak.grammar.RulesParser;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Builds one {@code report} statement. */
record BlockBuilder(Scope scope, PatternBuilder patterns) {

    Block build(RulesParser.ReportContext node) {
        Map<Block.Role, List<LinePattern>> lines = new EnumMap<>(Block.Role.class);
        List<Name> absorbs = new ArrayList<>();
        for (RulesParser.ReportClauseContext clause : node.reportClause()) {
            if (clause instanceof RulesParser.ReportLinesContext shapes) {
                Block.Role role = Block.Role.valueOf(shapes.what.getText().toUpperCase(Locale.ROOT));
                shapes.strings()
                        .STRING()
                        .forEach(string -> lines.computeIfAbsent(role, any -> new ArrayList<>())
                                .add(pattern(role, string)));
            } else {
                ((RulesParser.AbsorbsContext) clause)
                        .names()
                        .name()
                        .forEach(name -> absorbs.add(scope.events.get(name).name()));
            }
        }
        lines.replaceAll((role, shapes) -> List.copyOf(shapes));
        return new Block(
                node.names().name().stream().map(this::headline).toList(), Map.copyOf(lines), List.copyOf(absorbs));
    }

    private Name headline(RulesParser.NameContext name) {
        Event event = scope.events.get(name);
        if (!event.fields().containsKey(Block.HEADLINE)) {
            throw PackParser.error(name, "only its own pack can make event '" + name.getText() + "' a report");
        }
        return event.name();
    }

    private LinePattern pattern(Block.Role role, TerminalNode string) {
        LinePattern pattern = patterns.pattern(string);
        boolean locates = pattern.parts().stream()
                .anyMatch(part ->
                        part instanceof LinePattern.Hole hole && hole.name().equals(Block.LOCATION));
        if (role == Block.Role.LOCATION && !locates) {
            throw new PackException(
                    PackParser.place(string.getSymbol()),
                    "a location pattern needs {location:word} or {location:text}");
        }
        return pattern;
    }
}
