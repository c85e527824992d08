package dev.bootsoak.pack.load;

import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.Place;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.tree.TerminalNode;

/** Splits a pattern or a template into its literal text and what stands between braces. */
final class Braces {
    record Piece(Place place, String text, boolean braced) {}

    private Braces() {}

    static List<Piece> split(TerminalNode string) {
        String raw = Literals.raw(string);
        Place start = PackParser.place(string.getSymbol()).shifted(1);
        List<Piece> pieces = new ArrayList<>();
        int literalFrom = 0;
        int at = 0;
        while (at < raw.length()) {
            if (raw.startsWith("{{", at)) {
                at += 2;
            } else if (raw.charAt(at) == '{') {
                int close = raw.indexOf('}', at);
                if (close < 0) {
                    throw new PackException(start.shifted(at), "this '{' has no '}'; write '{{' for a brace");
                }
                addLiteral(pieces, start.shifted(literalFrom), raw.substring(literalFrom, at));
                pieces.add(new Piece(start.shifted(at + 1), Literals.unescape(raw.substring(at + 1, close)), true));
                at = close + 1;
                literalFrom = at;
            } else {
                at++;
            }
        }
        addLiteral(pieces, start.shifted(literalFrom), raw.substring(literalFrom));
        return pieces;
    }

    private static void addLiteral(List<Piece> pieces, Place place, String raw) {
        if (!raw.isEmpty()) {
            pieces.add(new Piece(place, Literals.unescape(raw.replace("{{", "{").replace("}}", "}")), false));
        }
    }
}
