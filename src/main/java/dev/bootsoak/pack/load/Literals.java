package dev.bootsoak.pack.load;

import dev.bootsoak.grammar.RulesParser;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.Param;
import dev.bootsoak.pack.Place;
import dev.bootsoak.pack.Type;
import dev.bootsoak.pack.Value;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.hipparchus.fraction.BigFraction;

/** Reads the numbers, texts and lists that a pack or {@code --set} spells out. */
final class Literals {
    private static final Pattern ESCAPE = Pattern.compile("\\\\(x\\p{XDigit}{2}|[\"\\\\nrt0])");

    private Literals() {}

    static Value.Num number(Place place, String text) {
        return Value.Num.parse(text)
                .orElseThrow(() -> new PackException(place, "this number is too long, or divides by zero"));
    }

    static int count(TerminalNode node, int most) {
        Place place = PackParser.place(node.getSymbol());
        Value.Num value = number(place, node.getText());
        if (!value.isWhole() || value.exact().signum() < 1 || value.exact().compareTo(new BigFraction(most)) > 0) {
            throw new PackException(place, "expected a whole number from 1 to " + most);
        }
        return value.exact().intValue();
    }

    static Value constant(RulesParser.ConstantContext node) {
        if (node.items() != null) {
            return items(node.items());
        }
        return node.STRING() != null
                ? new Value.Text(text(node.STRING()))
                : scalar(PackParser.place(node), node.getText());
    }

    static Value valueFor(Param param, RulesParser.ConstantContext node) {
        Value value = constant(node);
        if (typeOf(value) != param.type()) {
            throw PackParser.error(
                    node, "parameter '" + param.name().local() + "' takes " + param.type() + ", not " + typeOf(value));
        }
        return value;
    }

    static Value scalar(Place place, String text) {
        return text.equals("true") || text.equals("false") ? Value.Bool.of(text.equals("true")) : number(place, text);
    }

    static Value.Items items(RulesParser.ItemsContext node) {
        return items(
                PackParser.place(node), node.item().stream().map(Literals::item).toList());
    }

    static Value.Items items(Place place, List<Value> items) {
        if (items.stream().map(Literals::typeOf).distinct().count() > 1) {
            throw new PackException(place, "a list holds numbers or words, not both");
        }
        return new Value.Items(items);
    }

    private static Value item(RulesParser.ItemContext node) {
        if (node.NUMBER() != null) {
            return number(PackParser.place(node), node.getText());
        }
        return new Value.Text(node.STRING() != null ? text(node.STRING()) : node.getText());
    }

    static Type typeOf(Value value) {
        if (value instanceof Value.Items list) {
            return typeOf(list.items().get(0)) == Type.NUMBER ? Type.NUMBERS : Type.TEXTS;
        }
        if (value instanceof Value.Num) {
            return Type.NUMBER;
        }
        return value instanceof Value.Bool ? Type.CONDITION : Type.TEXT;
    }

    static String text(TerminalNode string) {
        return unescape(raw(string));
    }

    /** Texts on consecutive lines are one text. */
    static String text(List<TerminalNode> strings) {
        return strings.stream().map(Literals::text).collect(Collectors.joining(" "));
    }

    /** What stands between the quotes, so that offsets into it are columns. */
    static String raw(TerminalNode string) {
        return string.getText().substring(1, string.getText().length() - 1);
    }

    static String block(TerminalNode block) {
        String inner = block.getText().substring(3, block.getText().length() - 3);
        return unescape(inner.stripTrailing().replaceFirst("^[ \t]*\n", "").stripIndent());
    }

    /** Any other backslash stays, as a regular expression needs it to. */
    static String unescape(String raw) {
        return raw.indexOf('\\') < 0
                ? raw
                : ESCAPE.matcher(raw).replaceAll(escape -> Matcher.quoteReplacement(character(escape)));
    }

    private static String character(MatchResult escape) {
        String code = escape.group(1);
        return switch (code.charAt(0)) {
            case 'x' -> Character.toString(Integer.parseInt(code.substring(1), 16));
            case 'n' -> "\n";
            case 'r' -> "\r";
            case 't' -> "\t";
            case '0' -> "\0";
            default -> code;
        };
    }
}
