package dev.bootsoak.read.syntax;

import dev.bootsoak.capture.Line;
import dev.bootsoak.grammar.SerialLogLexer;
import dev.bootsoak.grammar.SerialLogParser;
import dev.bootsoak.grammar.SerialLogParserBaseListener;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.Lexer;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.UnbufferedTokenStream;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Runs the grammar over one line. No tree is built, so a long line costs only its atoms. Not thread-safe. */
public final class LineParser {
    /** Shared, so that a long line of symbols does not cost a string for each. */
    private static final String[] SINGLES = singles();

    private static final Set<Integer> PREFIXES = Set.of(
            SerialLogLexer.KERNEL_STAMP, SerialLogLexer.CAPTURE_STAMP, SerialLogLexer.PRIORITY, SerialLogLexer.LABEL);

    /** Building a parser costs as much as parsing a line, and most logs need only a few lines parsed. */
    private static final ThreadLocal<LineParser> OF_THREAD = ThreadLocal.withInitial(LineParser::new);

    private final SerialLogLexer lexer = new SerialLogLexer(CharStreams.fromString(""));
    private final SerialLogParser parser = new SerialLogParser(new UnbufferedTokenStream<>(lexer));

    private LineParser() {
        parser.setBuildParseTree(false);
        parser.setErrorHandler(new BailErrorStrategy());
        parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
    }

    public static LineParser ofThisThread() {
        return OF_THREAD.get();
    }

    private static String[] singles() {
        String[] singles = new String[128];
        for (char each = 0; each < singles.length; each++) {
            singles[each] = String.valueOf(each);
        }
        return singles;
    }

    public ParsedLine parse(Line line) {
        Builder builder = start(line.text(), Lexer.DEFAULT_MODE);
        parser.line();
        return builder.build(line);
    }

    /** A line's prefixes, without its atoms. Only they are lexed, which is several times quicker than a parse. */
    public ParsedLine prefixes(Line line) {
        return lexPrefixes(line.text()).build(line);
    }

    /** Where the last prefix ends. */
    public int afterPrefixes(String text) {
        return lexPrefixes(text).prefixEnd;
    }

    private Builder lexPrefixes(String text) {
        Builder builder = new Builder(text);
        lexer.setInputStream(CharStreams.fromString(text));
        for (Token token = lexer.nextToken(); PREFIXES.contains(token.getType()); token = lexer.nextToken()) {
            builder.addPrefix(token);
        }
        return builder;
    }

    /** The line from an offset on as one message, with no prefix set aside. */
    public Message from(Line line, int offset) {
        Builder builder = start(" ".repeat(offset) + line.text().substring(offset), SerialLogLexer.BODY);
        parser.excerpt();
        Message message = Message.of(line, builder.atoms, line.text().length(), false, builder.bits);
        return line.isTerminated() ? message : message.with(Message.Ending.FILE_END);
    }

    public List<Atom> atoms(String excerpt) {
        Builder builder = start(excerpt, SerialLogLexer.BODY);
        parser.excerpt();
        return builder.atoms;
    }

    private Builder start(String text, int mode) {
        Builder builder = new Builder(text);
        lexer.setInputStream(CharStreams.fromString(text));
        lexer.mode(mode);
        parser.setTokenStream(new UnbufferedTokenStream<>(lexer));
        parser.removeParseListeners();
        parser.addParseListener(builder);
        return builder;
    }

    private static final class Builder extends SerialLogParserBaseListener {
        private final String text;
        private final List<Atom> atoms = new ArrayList<>();
        private long bits;
        private int prefixEnd;
        private boolean timed;
        private boolean listed;
        private ParsedLine.@Nullable Span stamp;
        private ParsedLine.@Nullable Span label;

        // ANTLR counts code points and Java counts chars; these track one against the other.
        private int codePoint;
        private int offset;

        Builder(String text) {
            this.text = text;
        }

        ParsedLine build(Line line) {
            // Some prefixes end in their space, and others before it.
            boolean spaced = prefixEnd > 0 && text.startsWith(" ", prefixEnd) && text.charAt(prefixEnd - 1) != ' ';
            return new ParsedLine(line, spaced ? prefixEnd + 1 : prefixEnd, timed, listed, stamp, label, atoms, bits);
        }

        private void addPrefix(Token token) {
            int start = offsetOf(token.getStartIndex());
            prefixEnd = offsetOf(token.getStopIndex() + 1);
            String spelled = text.substring(start, prefixEnd);
            if (token.getType() == SerialLogLexer.LABEL) {
                label = new ParsedLine.Span(label == null ? start : label.start(), prefixEnd);
            } else if (token.getType() != SerialLogLexer.PRIORITY && StringUtils.containsAny(spelled, ".:,")) {
                // A log level or a caller id alone holds no time.
                stamp = new ParsedLine.Span(start, prefixEnd);
            }
            listed |= token.getType() == SerialLogLexer.PRIORITY;
            timed |= token.getType() == SerialLogLexer.KERNEL_STAMP;
        }

        @Override
        public void exitEveryRule(ParserRuleContext rule) {
            switch (rule.getRuleIndex()) {
                case SerialLogParser.RULE_key -> add(Atom.Kind.KEY, rule);
                case SerialLogParser.RULE_tag -> add(Atom.Kind.TAG, rule);
                case SerialLogParser.RULE_time -> add(Atom.Kind.TIME, rule);
                case SerialLogParser.RULE_word -> add(Atom.Kind.WORD, rule);
                case SerialLogParser.RULE_symbol, SerialLogParser.RULE_equalsSign -> add(Atom.Kind.SYMBOL, rule);
                case SerialLogParser.RULE_number ->
                    add(rule.getStart().getType() == SerialLogLexer.HEX ? Atom.Kind.HEX : Atom.Kind.DECIMAL, rule);
                case SerialLogParser.RULE_stamp, SerialLogParser.RULE_label -> addPrefix(rule.getStart());
                default -> {}
            }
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
