package dev.bootsoak.pack.load;

import static dev.bootsoak.pack.load.PackParser.error;

import dev.bootsoak.grammar.RulesParser;
import dev.bootsoak.pack.Each;
import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.Growth;
import dev.bootsoak.pack.Measure;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Place;
import dev.bootsoak.pack.Type;
import dev.bootsoak.pack.Value;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Builds one {@code growth} block. */
final class GrowthBuilder {
    /** These hold for the whole comparison, so no single boot may decide them. */
    private static final Set<String> CONSTANTS = Set.of("tolerance", "slope", "span", "resolution", "ceiling");

    private static final Value DEFAULT_SPAN = Value.Num.of(10);
    private static final Value DEFAULT_RESOLUTION = new Value.Num(new BigFraction(1, 100));

    private final Scope scope;
    private final Map<String, Expr> values = new HashMap<>();
    private final Map<String, List<String>> wording = new HashMap<>();
    private final List<Name> explains = new ArrayList<>();

    GrowthBuilder(Scope scope) {
        this.scope = scope;
    }

    Growth build(RulesParser.GrowthContext node) {
        Measure measure = numeric(node.name(0));
        Measure work = numeric(node.name(1));
        if (!Objects.equals(key(measure), key(work))) {
            throw error(
                    node.name(1), "both measures of a growth check must be for each value of the same key, or neither");
        }
        ExprBuilder exprs = new ExprBuilder(scope, null, null, keyOf(measure, node));
        node.growthClause().forEach(clause -> clause(clause, exprs));
        Expr tolerance = values.get("tolerance");
        if (tolerance == null) {
            throw error(node, "a growth check needs a 'tolerance': the growth to put down to jitter");
        }
        String measureName = measure.name().local();
        String workName = work.name().local();
        return new Growth(
                measure.name(),
                work.name(),
                tolerance,
                valueOr("slope", Value.Num.of(0)),
                valueOr("span", DEFAULT_SPAN),
                valueOr("resolution", DEFAULT_RESOLUTION),
                valueOr("when", Value.Bool.TRUE),
                values.get("capacity"),
                values.get("ceiling"),
                List.copyOf(explains),
                wording.getOrDefault("token", List.of(measureName + "_grows_with_" + workName))
                        .get(0),
                wording.getOrDefault("fix", List.of("")).get(0),
                unit("unit", measureName),
                unit("per", workName));
    }

    private static String key(Measure measure) {
        Each each = measure.each();
        return each == null ? "" : Objects.requireNonNull(each.key());
    }

    private ExprBuilder.@Nullable Key keyOf(Measure measure, RulesParser.GrowthContext node) {
        Each each = measure.each();
        Place place = PackParser.place(node);
        return each == null
                ? null
                : new ExprBuilder.Key(
                        key(measure),
                        scope.read(scope.events.get(place, each.event().local()), key(measure), place));
    }

    private Measure numeric(RulesParser.NameContext name) {
        Measure measure = scope.measures.get(name);
        if (measure.type() != Type.NUMBER) {
            throw error(name, "expected a number, but '" + name.getText() + "' is " + measure.type());
        }
        return measure;
    }

    private void clause(RulesParser.GrowthClauseContext node, ExprBuilder exprs) {
        if (node instanceof RulesParser.GrowthLinkContext link) {
            link.names().name().forEach(rule -> explains.add(scope.rules.get(rule)));
            return;
        }
        String what = node.getStart().getText();
        if (values.containsKey(what) || wording.containsKey(what)) {
            throw error(node, "this growth check already has a '" + what + "'");
        }
        if (node instanceof RulesParser.GrowthFixContext fix) {
            wording.put(what, List.of(Literals.text(fix.STRING())));
            return;
        }
        if (node instanceof RulesParser.GrowthWordingContext words) {
            wording.put(
                    what, words.strings().STRING().stream().map(Literals::text).toList());
            return;
        }
        RulesParser.ExprContext source = ((RulesParser.GrowthValueContext) node).expr();
        Expr value = exprs.expect(what.equals("when") ? Type.CONDITION : Type.NUMBER, source);
        if (CONSTANTS.contains(what) && readsTheLog(value)) {
            throw error(source, "'" + what + "' holds for all boots, so it can use only numbers and parameters");
        }
        values.put(what, value);
    }

    private static boolean readsTheLog(Expr expr) {
        return expr instanceof Expr.Query
                || expr instanceof Expr.Before
                || expr instanceof Expr.CurrentKey
                || expr instanceof Expr.MeasureRef
                || expr.operands().stream().anyMatch(GrowthBuilder::readsTheLog);
    }

    private Expr valueOr(String what, Value fallback) {
        return values.getOrDefault(what, new Expr.Literal(fallback));
    }

    private Growth.Unit unit(String what, String fallback) {
        List<String> forms = wording.getOrDefault(what, List.of(fallback));
        return new Growth.Unit(forms.get(0), forms.get(forms.size() - 1));
    }
}
