package dev.bootsoak.pack;

import java.util.List;

/** A token or message: literal text and placeholders, in order. */
public record Template(List<Expr> parts) {
    public static Template of(String text) {
        return new Template(List.of(new Expr.Literal(new Value.Text(text))));
    }
}
