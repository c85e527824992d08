package dev.bootsoak.events;

import dev.bootsoak.events.Matcher.Match;
import dev.bootsoak.events.Message.Ending;
import dev.bootsoak.pack.Dialect.LineRole;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Splits a line into the messages that share it, and marks what is only echoed or quoted. */
final class MessageSplitter {
    private final Vocabulary vocabulary;

    MessageSplitter(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
    }

    /** At least one message, in order. */
    List<Message> split(ParsedLine parsed) {
        List<Message> messages = new ArrayList<>();
        int size = parsed.atoms().size();
        int from = 0;
        do {
            while (from < size && parsed.atoms().get(from).kind() == Atom.Kind.TIME) {
                from++;
            }
            Message message = messageAt(parsed, from);
            from += message.size();
            messages.add(message.with(ending(parsed, message, from)));
        } while (from < size);
        return messages;
    }

    /** Whether the line begins a message of its own, and so cannot be the rest of a cut one. */
    boolean opensMessage(ParsedLine parsed) {
        return parsed.timed() || (!parsed.atoms().isEmpty() && opensAt(parsed, 0));
    }

    boolean isWrite(Message message) {
        return vocabulary.matchers(LineRole.WRITE).stream()
                .anyMatch(matcher -> matcher.matchFromStart(message).isPresent());
    }

    private Message messageAt(ParsedLine parsed, int from) {
        int size = parsed.atoms().size();
        int to = nextOpener(parsed, from);
        Message message = slice(parsed, from, to);
        Optional<Match> quote = firstMatch(LineRole.QUOTE, message);
        if (quote.isPresent()) {
            while (to < size && !breaksIntoAWord(parsed, to)) {
                to = nextOpener(parsed, to);
            }
            return slice(parsed, from, to).heardUpTo(quote.get().from());
        }
        Optional<Match> echo = firstMatch(LineRole.ECHO, message);
        Optional<Match> typed = Stream.concat(echo.stream(), firstMatch(LineRole.PROMPT, message).stream())
                .min(Comparator.comparingInt(Match::from));
        if (typed.isEmpty()) {
            return message;
        }
        int argument = echo.map(match -> from + match.to()).orElse(-1);
        while (to < size && isTyped(parsed, to, to == argument)) {
            to = nextOpener(parsed, to);
        }
        return slice(parsed, from, to).heardUpTo(typed.get().from());
    }

    /** A quote may hold tags and timestamps, but a timestamp in the middle of a word is the kernel speaking now. */
    private static boolean breaksIntoAWord(ParsedLine parsed, int at) {
        Atom atom = parsed.atoms().get(at);
        Atom before = parsed.atoms().get(at - 1);
        return atom.kind() == Atom.Kind.TIME && before.touches(atom) && before.kind() != Atom.Kind.SYMBOL;
    }

    /** In {@code echo [MM] x} and {@code grep "[MM]"} the tag was typed. In {@code ls [MM] x} the kernel broke in. */
    private boolean isTyped(ParsedLine parsed, int at, boolean startsArgument) {
        Atom before = parsed.atoms().get(at - 1);
        Atom opener = parsed.atoms().get(at);
        boolean typed = before.touches(opener)
                ? before.text().equals("'") || before.text().equals("\"")
                : startsArgument;
        return typed && opener.kind() != Atom.Kind.TIME && !startsAt(LineRole.WRITE, parsed, at);
    }

    private Ending ending(ParsedLine parsed, Message message, int next) {
        if (next == parsed.atoms().size()) {
            return parsed.line().isTerminated() ? Ending.WHOLE : Ending.FILE_END;
        }
        return isWrite(message) && !nextWriteStartsWithDigit(parsed, next) ? Ending.OPEN : Ending.CUT;
    }

    /** A program that prints a number in two writes has not finished it after the first. */
    private boolean nextWriteStartsWithDigit(ParsedLine parsed, int next) {
        Message following = slice(parsed, next, parsed.atoms().size());
        return vocabulary.matchers(LineRole.WRITE).stream()
                .flatMap(matcher -> matcher.matchFromStart(following).stream())
                .anyMatch(match -> match.to() < following.size()
                        && following.atom(match.to()).isNumber());
    }

    private int nextOpener(ParsedLine parsed, int from) {
        int size = parsed.atoms().size();
        int at = from + Math.max(1, slice(parsed, from, size).body());
        while (at < size && !opensAt(parsed, at)) {
            at++;
        }
        return Math.min(at, size);
    }

    private boolean opensAt(ParsedLine parsed, int at) {
        return startsAt(LineRole.CUTS, parsed, at) || startsAt(LineRole.WRITE, parsed, at);
    }

    private boolean startsAt(LineRole role, ParsedLine parsed, int at) {
        for (Matcher matcher : vocabulary.matchers(role)) {
            if (matcher.canStartWith(parsed.atoms().get(at))
                    && matcher.matchFromStart(slice(parsed, at, parsed.atoms().size()))
                            .isPresent()) {
                return true;
            }
        }
        return false;
    }

    private Optional<Match> firstMatch(LineRole role, Message message) {
        Match first = null;
        for (Matcher matcher : vocabulary.matchers(role)) {
            List<Match> matches = matcher.find(message);
            if (!matches.isEmpty() && (first == null || matches.get(0).from() < first.from())) {
                first = matches.get(0);
            }
        }
        return Optional.ofNullable(first);
    }

    private static Message slice(ParsedLine parsed, int from, int to) {
        List<Atom> atoms = parsed.atoms();
        int end =
                to < atoms.size() ? atoms.get(to).start() : parsed.line().text().length();
        boolean timed = from == 0 ? parsed.timed() : atoms.get(from - 1).kind() == Atom.Kind.TIME;
        return Message.of(
                parsed.line(),
                from == 0 && to == atoms.size() ? atoms : atoms.subList(from, to),
                end,
                timed,
                parsed.bits());
    }
}
