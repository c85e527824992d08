package dev.bootsoak.events;

import dev.bootsoak.capture.Line;
import dev.bootsoak.grammar.SerialLogBaseListener;
import dev.bootsoak.grammar.SerialLogLexer;
import dev.bootsoak.grammar.SerialLogParser;
import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.UnbufferedTokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.jspecify.annotations.Nullable;

/** Runs the grammar over one line. No tree is built, so a long line costs only its atoms. Not thread-safe. */
final class LineParser {
    /** Shared, so that a long line of symbols does not cost a string for each. */
    private static final String[] SINGLES = singles();

    /** Building a parser costs as much as parsing a line, and most logs need only a few lines parsed. */
    private static final ThreadLocal<LineParser> OF_THREAD = ThreadLocal.withInitial(LineParser::new);

    private final SerialLogLexer lexer = new SerialLogLexer(CharStreams.fromString(""));
    private final SerialLogParser parser = new SerialLogParser(new UnbufferedTokenStream<>(lexer));

    private LineParser() {
        parser.setBuildParseTree(false);
        parser.setErrorHandler(new BailErrorStrategy());
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    }

    static LineParser ofThisThread() {
        return OF_THREAD.get();
    }

    private static String[] singles() {
        String[] singles = new String[128];
        for (char each = 0; each < singles.length; each++) {
            singles[each] = String.valueOf(each);
        }
        return singles;
    }

    ParsedLine parse(Line line) {
        Builder builder = start(line.text());
        parser.line();
        int prefixEnd = builder.prefixEnd;
        boolean spaced = prefixEnd > 0 && line.text().startsWith(" ", prefixEnd);
        return new ParsedLine(
                line, spaced ? prefixEnd + 1 : prefixEnd, builder.timed, builder.time, builder.atoms, builder.bits);
    }

    List<Atom> atoms(String excerpt) {
        Builder builder = start(excerpt);
        parser.excerpt();
        return builder.atoms;
    }

    private Builder start(String text) {
        Builder builder = new Builder(text);
        lexer.setInputStream(CharStreams.fromString(text));
        parser.setTokenStream(new UnbufferedTokenStream<>(lexer));
        parser.removeParseListeners();
        parser.addParseListener(builder);
        return builder;
    }

    private static final class Builder extends SerialLogBaseListener {
        private final String text;
        private final List<Atom> atoms = new ArrayList<>();
        private long bits;
        private int prefixEnd;
        private boolean timed;
        private @Nullable String time;

        // ANTLR counts code points and Java counts chars; these track one against the other.
        private int codePoint;
        private int offset;

        Builder(String text) {
            this.text = text;
        }

        @Override
        public void exitPrefix(SerialLogParser.PrefixContext prefix) {
            Token token = prefix.getStart();
            int start = offsetOf(token.getStartIndex());
            prefixEnd = offsetOf(token.getStopIndex() + 1);
            String spelled = text.substring(start, prefixEnd);
            // A log level or a caller id alone holds no time.
            time = spelled.contains(".") || spelled.contains(":") ? spelled : time;
            timed |= token.getType() == SerialLogLexer.KERNEL_TIME || token.getType() == SerialLogLexer.LOG_LEVEL;
        }

        @Override
        public void exitKey(SerialLogParser.KeyContext key) {
            add(Atom.Kind.KEY, key);
        }

        @Override
        public void exitEqualsSign(SerialLogParser.EqualsSignContext sign) {
            add(Atom.Kind.SYMBOL, sign);
        }

        @Override
        public void exitNumber(SerialLogParser.NumberContext number) {
            add(number.getStart().getType() == SerialLogLexer.HEX ? Atom.Kind.HEX : Atom.Kind.DECIMAL, number);
        }

        @Override
        public void exitTag(SerialLogParser.TagContext tag) {
            add(Atom.Kind.TAG, tag);
        }

        @Override
        public void exitWord(SerialLogParser.WordContext word) {
            add(Atom.Kind.WORD, word);
        }

        @Override
        public void exitSymbol(SerialLogParser.SymbolContext symbol) {
            add(Atom.Kind.SYMBOL, symbol);
        }

        @Override
        public void exitTime(SerialLogParser.TimeContext time) {
            add(Atom.Kind.TIME, time);
        }

        @Override
        public void exitTimeAsText(SerialLogParser.TimeAsTextContext time) {
            add(Atom.Kind.WORD, time);
        }

        private void add(Atom.Kind kind, ParserRuleContext oneToken) {
            int start = offsetOf(oneToken.getStart().getStartIndex());
            int end = offsetOf(oneToken.getStart().getStopIndex() + 1);
            char first = text.charAt(start);
            String spelled = end == start + 1 && first < SINGLES.length ? SINGLES[first] : text.substring(start, end);
            atoms.add(new Atom(kind, spelled, start, end));
            bits |= Atom.bit(spelled);
        }

        private int offsetOf(int nextCodePoint) {
            offset = text.offsetByCodePoints(offset, nextCodePoint - codePoint);
            codePoint = nextCodePoint;
            return offset;
        }
    }
}
