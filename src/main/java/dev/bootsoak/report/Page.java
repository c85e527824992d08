package dev.bootsoak.report;

import dev.bootsoak.rules.Verdict;
import java.util.function.Consumer;

/** Text for a terminal. Everything that goes in is made printable. */
final class Page {
    private static final int WIDTH = 100;

    private final StringBuilder text = new StringBuilder();
    private final boolean colour;
    private final int width;

    Page(boolean colour) {
        this(colour, WIDTH);
    }

    private Page(boolean colour, int width) {
        this.colour = colour;
        this.width = width;
    }

    void line(int indent, String line) {
        text.append(" ".repeat(indent))
                .append(Printable.line(line).stripTrailing())
                .append('\n');
    }

    /** A line that starts with a word in the verdict's colour. */
    void line(int indent, Verdict verdict, String word, String rest) {
        String code = switch (verdict) {
            case PASS -> "32";
            case INCONCLUSIVE -> "33";
            case FAIL -> "31";
        };
        text.append(" ".repeat(indent)).append(colour ? "\u001b[1;" + code + "m" + word + "\u001b[0m" : word);
        line(2, rest);
    }

    /** Prose, wrapped at spaces. */
    void paragraph(int indent, String prose) {
        String rest = prose;
        while (indent + rest.length() > width) {
            int space = rest.lastIndexOf(' ', width - indent);
            space = space > 0 ? space : rest.indexOf(' ', 1);
            if (space < 0) {
                break;
            }
            line(indent, rest.substring(0, space));
            rest = rest.substring(space + 1);
        }
        line(indent, rest);
    }

    /** The plain text that some drawing makes, for a format that embeds it and wraps prose itself. */
    static String plain(Consumer<Page> drawing) {
        Page page = new Page(false, Integer.MAX_VALUE);
        drawing.accept(page);
        return page.toString().stripTrailing().stripIndent();
    }

    static String counted(long count, String noun) {
        return count + " " + noun + (count == 1 ? "" : "s");
    }

    /** One empty line, except at the top. */
    void gap() {
        if (!text.isEmpty()) {
            text.append('\n');
        }
    }

    @Override
    public String toString() {
        return text.toString();
    }
}
