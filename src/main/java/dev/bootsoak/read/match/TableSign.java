package dev.bootsoak.read.match;

import dev.bootsoak.pack.Name;
import dev.bootsoak.read.syntax.Message;
import java.util.List;

/** A pattern that shows that the rows of a table may follow. */
public record TableSign(Name table, PatternMatcher matcher, Outline outline) implements Searchable {
    /** A typed command counts too, because it may be all that names the table. */
    public boolean occursIn(Message message) {
        return matcher.occursIn(message);
    }

    @Override
    public List<String> literals() {
        return outline.literals();
    }

    @Override
    public long characters() {
        return outline.characters();
    }

    @Override
    public boolean mayBeIn(FoldedText line) {
        return outline.mayBeIn(line);
    }
}
