package dev.bootsoak.pack.load;

import dev.bootsoak.grammar.RulesParser;
import dev.bootsoak.pack.Event;
import dev.bootsoak.pack.Excuse;
import dev.bootsoak.pack.LinePattern;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.SplatRules;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Builds one {@code report} or {@code excuse} statement. */
record SplatRulesBuilder(Scope scope, PatternBuilder patterns) {

    SplatRules build(RulesParser.ReportContext node) {
        Map<SplatRules.Role, List<LinePattern>> lines = new EnumMap<>(SplatRules.Role.class);
        List<Name> absorbs = new ArrayList<>();
        List<String> plumbing = new ArrayList<>();
        for (RulesParser.ReportClauseContext clause : node.reportClause()) {
            if (clause instanceof RulesParser.ReportLinesContext shapes) {
                SplatRules.Role role =
                        SplatRules.Role.valueOf(shapes.what.getText().toUpperCase(Locale.ROOT));
                shapes.strings()
                        .STRING()
                        .forEach(string -> lines.computeIfAbsent(role, any -> new ArrayList<>())
                                .add(pattern(role, string)));
            } else if (clause instanceof RulesParser.PlumbingNamesContext names) {
                names.strings().STRING().forEach(regex -> plumbing.add(Regexes.checked(regex)));
            } else {
                ((RulesParser.AbsorbsContext) clause)
                        .names()
                        .name()
                        .forEach(name -> absorbs.add(scope.events.get(name).name()));
            }
        }
        lines.replaceAll((role, shapes) -> List.copyOf(shapes));
        return new SplatRules(
                node.names().name().stream().map(this::headline).toList(),
                Map.copyOf(lines),
                List.copyOf(absorbs),
                List.copyOf(plumbing));
    }

    Excuse excuse(RulesParser.ExcuseContext node) {
        return new Excuse(
                ownEvents(node.names(0)),
                node.STRING() == null ? "" : Literals.text(node.STRING()),
                ownEvents(node.names(1)),
                node.order.getText().equals("before"));
    }

    private List<Name> ownEvents(RulesParser.NamesContext names) {
        List<Name> events = new ArrayList<>();
        for (RulesParser.NameContext name : names.name()) {
            events.add(scope.events.get(name).name());
            if (!events.get(events.size() - 1).equals(scope.own(name.getText()))) {
                throw PackParser.error(name, "'excuse' takes only the pack's own events");
            }
        }
        return List.copyOf(events);
    }

    private Name headline(RulesParser.NameContext name) {
        Event event = scope.events.get(name);
        if (!event.fields().containsKey(SplatRules.HEADLINE)) {
            throw PackParser.error(name, "only its own pack can make event '" + name.getText() + "' a report");
        }
        return event.name();
    }

    private LinePattern pattern(SplatRules.Role role, TerminalNode string) {
        LinePattern pattern = patterns.anyPattern(string);
        if (role == SplatRules.Role.LOCATION && !pattern.reads(SplatRules.LOCATION)) {
            throw new PackException(
                    PackParser.place(string.getSymbol()),
                    "a location pattern needs {location:word} or {location:text}");
        }
        return role == SplatRules.Role.FRAME || role == SplatRules.Role.GUESS ? withFunction(pattern) : pattern;
    }

    /** In a frame pattern with no {function}, the first unnamed word is the function. */
    private static LinePattern withFunction(LinePattern pattern) {
        List<LinePattern.Part> parts = new ArrayList<>(pattern.parts());
        int word = parts.indexOf(new LinePattern.Hole(LinePattern.Hole.UNNAMED, LinePattern.Kind.WORD, List.of()));
        if (word >= 0 && !pattern.reads(SplatRules.FUNCTION)) {
            parts.set(word, new LinePattern.Hole(SplatRules.FUNCTION, LinePattern.Kind.WORD, List.of()));
        }
        return new LinePattern(pattern.source(), pattern.anchored(), List.copyOf(parts));
    }
}
