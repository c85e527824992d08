package dev.bootsoak.pack.load;

import static dev.bootsoak.pack.load.PackParser.error;
import static dev.bootsoak.pack.load.PackParser.place;

import dev.bootsoak.grammar.RulesParser;
import dev.bootsoak.grammar.RulesParser.RuleClauseContext;
import dev.bootsoak.pack.Each;
import dev.bootsoak.pack.Event;
import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.Place;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.pack.Template;
import dev.bootsoak.pack.Type;
import dev.bootsoak.pack.Value;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds one check of a rule: {@code each}, {@code when}, then {@code require} or {@code forbid}, then its wording. */
final class CheckBuilder {
    private final String rule;
    private final Map<String, Template> wording = new HashMap<>();
    private ExprBuilder exprs;
    private @Nullable Each each;
    private RulesParser.@Nullable GuardContext guard;
    private @Nullable Demand demand;
    private @Nullable Name at;

    private record Demand(Place place, Expr condition, String defaultMessage) {}

    CheckBuilder(ExprBuilder exprs, String rule) {
        this.exprs = exprs;
        this.rule = rule;
    }

    boolean isEndedBy(RuleClauseContext node) {
        return demand != null && !(node instanceof RulesParser.WordingContext || node instanceof RulesParser.AtContext);
    }

    void add(RuleClauseContext node) {
        if (node instanceof RulesParser.EachContext loop) {
            each(loop);
        } else if (node instanceof RulesParser.GuardContext when) {
            if (guard != null) {
                throw error(node, "this check already has a 'when'; join the two with 'and'");
            }
            guard = when;
        } else if (node instanceof RulesParser.RequireContext require) {
            String source = PackParser.source(require.expr()).replaceAll("\\s+", " ");
            demand = new Demand(
                    place(node), exprs.expect(Type.CONDITION, require.expr()), "The log breaks '" + source + "'.");
        } else if (node instanceof RulesParser.ForbidContext forbid) {
            overOccurrences(node, forbid.name());
            demand = new Demand(
                    place(node),
                    new Expr.Literal(Value.Bool.FALSE),
                    "The log holds '" + forbid.name().getText() + "'.");
        } else if (demand == null) {
            throw error(
                    node,
                    "'" + node.getStart().getText() + "' belongs after the 'require' or 'forbid' that it describes");
        } else if (node instanceof RulesParser.WordingContext text) {
            wording(text);
        } else {
            at = exprs.scope().events.get(((RulesParser.AtContext) node).name()).name();
        }
    }

    Rule.Check build(Place ifIncomplete) {
        if (demand == null) {
            throw new PackException(
                    guard == null ? ifIncomplete : place(guard),
                    "rule '" + rule + "' needs a 'require' or a 'forbid' here");
        }
        // Built last, so that the guard of a 'forbid' can read the event's fields.
        Expr when = guard == null ? null : exprs.expect(Type.CONDITION, guard.expr());
        return new Rule.Check(
                demand.place,
                each,
                when,
                demand.condition,
                wording.getOrDefault("token", Template.of(rule)),
                wording.getOrDefault("says", Template.of(demand.defaultMessage)),
                wording.getOrDefault("fold", Template.of("")),
                at);
    }

    private void each(RulesParser.EachContext node) {
        if (node.keys() == null) {
            overOccurrences(node, node.name());
        } else {
            checkNoEachYet(node);
            exprs = exprs.forKeys(node.keys());
            each = exprs.each(node.keys());
        }
    }

    private void overOccurrences(RuleClauseContext node, RulesParser.NameContext name) {
        checkNoEachYet(node);
        Event event = exprs.scope().events.get(name);
        exprs = exprs.forEach(event);
        each = new Each(event.name(), null);
    }

    private void checkNoEachYet(RuleClauseContext node) {
        if (each != null) {
            throw error(node, "this check already runs over '" + each.event().local() + "'; it needs a 'require' next");
        }
    }

    private void wording(RulesParser.WordingContext node) {
        String what = node.what.getText();
        String text = Literals.raw(node.STRING(0));
        if (what.equals("token") && !text.startsWith(rule) && !text.startsWith("{")) {
            throw error(node, "a token starts with its rule's name, '" + rule + "'");
        }
        if (wording.put(what, exprs.template(List.copyOf(node.STRING()))) != null) {
            throw error(node, "this check already has a '" + what + "'");
        }
    }
}
