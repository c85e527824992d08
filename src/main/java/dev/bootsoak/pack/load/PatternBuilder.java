package dev.bootsoak.pack.load;

import dev.bootsoak.grammar.RulesParser;
import dev.bootsoak.pack.LinePattern;
import dev.bootsoak.pack.LinePattern.Hole;
import dev.bootsoak.pack.LinePattern.Kind;
import dev.bootsoak.pack.LinePattern.Literal;
import dev.bootsoak.pack.LinePattern.Part;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.Value;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Turns a quoted pattern into a {@link LinePattern}. */
final class PatternBuilder {
    private static final Map<String, Kind> KINDS = Arrays.stream(Kind.values())
            .filter(kind -> kind != Kind.LISTED)
            .collect(Collectors.toMap(kind -> kind.name().toLowerCase(Locale.ROOT), kind -> kind));
    private static final Pattern HOLE = Pattern.compile("([a-zA-Z_]\\w*)(?::(\\w+))?");
    private static final Pattern ENDS_IN_A_WORD = Pattern.compile("(?:\\w|[a-zA-Z]-)$");
    private static final Pattern OPTIONAL_TAG = Pattern.compile("\\[\\w+]\\?");
    private static final Hole GAP = new Hole(Hole.UNNAMED, Kind.TEXT, List.of());

    private final Scope scope;

    PatternBuilder(Scope scope) {
        this.scope = scope;
    }

    List<LinePattern> patterns(RulesParser.StringsContext strings) {
        return strings.STRING().stream().map(this::pattern).toList();
    }

    LinePattern pattern(TerminalNode string) {
        LinePattern pattern = anyPattern(string);
        if (pattern.parts().stream().noneMatch(part -> hasFixedText(part) || isBracketed(part))) {
            throw noFixedText(string);
        }
        return pattern;
    }

    /** For lines that are parsed anyway, as those of a splat are. It needs no fixed text. */
    LinePattern anyPattern(TerminalNode string) {
        String source = Literals.text(string);
        boolean anchored = source.startsWith("^");
        List<Part> parts = new ArrayList<>();
        String previous = "";
        for (Braces.Piece piece : Braces.split(string)) {
            if (!piece.braced()) {
                addText(parts, anchored && parts.isEmpty() ? piece.text().substring(1) : piece.text());
            } else if (ENDS_IN_A_WORD.matcher(previous).find()) {
                throw new PackException(
                        piece.place(),
                        "a value cannot start inside a word; let {" + piece.text() + "} take the whole word"
                                + " (a number includes its 0x)");
            } else {
                parts.add(hole(piece));
            }
            previous = piece.braced() ? "" : piece.text();
        }
        if (parts.stream().noneMatch(part -> hasFixedText(part) || part instanceof Hole)) {
            throw noFixedText(string);
        }
        return new LinePattern(source, anchored, List.copyOf(parts));
    }

    /** An event needs fixed text, because that is what lets the reader skip all other lines unparsed. */
    LinePattern searchablePattern(TerminalNode string) {
        LinePattern pattern = pattern(string);
        if (pattern.parts().stream().noneMatch(PatternBuilder::hasFixedText)) {
            throw noFixedText(string);
        }
        return pattern;
    }

    static Kind fieldKind(RulesParser.NameContext name) {
        Kind kind = KINDS.get(name.getText());
        if (kind != Kind.NUMBER && kind != Kind.HEX && kind != Kind.WORD) {
            throw PackParser.error(name, "a field is a number, hex or word, not '" + name.getText() + "'");
        }
        return kind;
    }

    private static PackException noFixedText(TerminalNode string) {
        return new PackException(
                PackParser.place(string.getSymbol()), "this pattern needs some fixed text to look for");
    }

    private static boolean hasFixedText(Part part) {
        return part instanceof Literal literal
                ? !OPTIONAL_TAG.matcher(literal.text()).replaceAll("").isBlank()
                : ((Hole) part).kind() == Kind.LISTED;
    }

    private static boolean isBracketed(Part part) {
        return part instanceof Hole hole && (hole.kind() == Kind.TAG || hole.kind() == Kind.TIME);
    }

    private static void addText(List<Part> parts, String text) {
        String[] pieces = text.split("\\.\\.\\.", -1);
        for (int i = 0; i < pieces.length; i++) {
            if (i > 0) {
                parts.add(GAP);
            }
            parts.add(new Literal(pieces[i]));
        }
    }

    private Hole hole(Braces.Piece piece) {
        Matcher hole = HOLE.matcher(piece.text());
        if (!hole.matches()) {
            throw new PackException(
                    piece.place(), "write a value as {name} or {name:kind}, not {" + piece.text() + "}");
        }
        String kindName = hole.group(2) == null ? "number" : hole.group(2);
        Kind kind = KINDS.get(kindName);
        if (kind != null) {
            return new Hole(hole.group(1), kind, List.of());
        }
        Value.Items list = scope.lists.find(kindName);
        if (list == null) {
            throw new PackException(
                    piece.place(),
                    "unknown kind '" + kindName + "'; use number, hex, word, text, tag, time or the name of a list");
        }
        List<String> words = list.items().stream().map(Value::show).toList();
        if (!words.stream().allMatch(word -> word.matches("[a-zA-Z_][\\w-]*"))) {
            throw new PackException(
                    piece.place(), "a list in a pattern must hold single words, and '" + kindName + "' does not");
        }
        return new Hole(hole.group(1), Kind.LISTED, words);
    }
}
