package dev.bootsoak.report;

import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Param;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.pack.Value;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/**
 * The output of the {@code rules} command.
 *
 * @param certain the names of the packs that apply to every boot
 * @param parameters the value of each parameter
 */
public record RuleListing(List<Pack> packs, List<String> certain, Map<Name, Value> parameters) {
    private static final int INDENT = 2;

    public String overview() {
        Page page = new Page(false);
        for (Pack pack : packs) {
            page.gap();
            page.paragraph(0, "pack " + pack.name() + (pack.about().isEmpty() ? "" : ": " + pack.about()));
            for (Param param : pack.params()) {
                page.line(
                        INDENT,
                        "param " + param.name().local() + " = " + value(param).show() + "  " + param.about());
            }
            pack.settings().entrySet().stream()
                    .map(setting -> "sets " + setting.getKey() + " = "
                            + setting.getValue().show())
                    .sorted()
                    .forEach(line -> page.line(INDENT, line));
            pack.rules()
                    .forEach(rule -> page.line(
                            INDENT,
                            rule.name().local()
                                    + disabledBy(rule)
                                            .map(by -> " (disabled where pack " + by + " applies)")
                                            .orElse("")));
        }
        page.gap();
        page.line(0, "'bootsoak rules RULE' says why a rule exists, what to do when it fails, and how it is checked.");
        return page.toString();
    }

    public String explain(List<Rule> rules) {
        Page page = new Page(false);
        for (Rule rule : rules) {
            page.gap();
            page.line(
                    0,
                    rule.name().local() + " (pack " + rule.name().pack()
                            + disabledBy(rule)
                                    .map(by -> ", disabled where pack " + by + " applies")
                                    .orElse("") + ")");
            section(page, "Why", rule.why());
            section(page, "What to do", rule.fix());
            page.gap();
            page.line(0, "Definition, at " + rule.place());
            rule.source().lines().forEach(line -> page.line(INDENT, line));
        }
        return page.toString();
    }

    public String json(List<Rule> rules) {
        ObjectNode json = Json.document();
        ArrayNode listed = json.putArray("rules");
        for (Rule rule : rules) {
            ObjectNode entry = listed.addObject()
                    .put("rule", rule.name().local())
                    .put("pack", rule.name().pack())
                    .put("why", rule.why())
                    .put("fix", rule.fix())
                    .put("disabled", disabledBy(rule).filter(certain::contains).isPresent());
            rule.voids().stream().map(Name::local).forEach(entry.putArray("voids")::add);
            ArrayNode examples = entry.putArray("examples");
            rule.examples()
                    .forEach(example ->
                            examples.addObject().put("fails", example.fails()).put("log", example.log()));
        }
        ArrayNode params = json.putArray("parameters");
        for (Param param :
                packs.stream().flatMap(pack -> pack.params().stream()).toList()) {
            params.addObject()
                    .put("name", param.name().local())
                    .put("pack", param.name().pack())
                    .put("value", value(param).show())
                    .put("about", param.about());
        }
        return Json.indented(json);
    }

    private static void section(Page page, String title, String prose) {
        if (!prose.isEmpty()) {
            page.gap();
            page.line(0, title);
            page.paragraph(INDENT, prose);
        }
    }

    private Value value(Param param) {
        return Objects.requireNonNull(parameters.get(param.name()));
    }

    private Optional<String> disabledBy(Rule rule) {
        return packs.stream()
                .filter(pack -> pack.disabled().contains(rule.name()))
                .map(Pack::name)
                .findFirst();
    }
}
