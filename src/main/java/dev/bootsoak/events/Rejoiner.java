package dev.bootsoak.events;

import dev.bootsoak.capture.Line;
import dev.bootsoak.events.Message.Ending;
import dev.bootsoak.pack.Event;
import dev.bootsoak.pack.Name;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads lines into messages, and gives a cut message its rest back where that is certain.
 *
 * <p>The intruder's line end follows the intruder, so the rest is the next line that opens no message of its own. Until
 * that line comes, the cut message (the head) and all after it are held back, to keep their order.
 */
final class Rejoiner {
    static final int MOST_LINES_HELD = 64;
    private static final int MOST_CHARACTERS_HELD = 1 << 16;

    private final LineParser parser = LineParser.ofThisThread();
    private final MessageSplitter splitter;
    private final EventFinder finder;
    private final KnownLines known;
    private final Consumer<Reading> next;

    private final List<Reading> held = new ArrayList<>();
    private @Nullable Message head;
    private @Nullable Reading justHeld;
    private int linesHeld;
    private int charactersHeld;
    private boolean sawEmptyLine;

    Rejoiner(MessageSplitter splitter, EventFinder finder, KnownLines known, Consumer<Reading> next) {
        this.splitter = splitter;
        this.finder = finder;
        this.known = known;
        this.next = next;
    }

    /** While it waits, every line counts, so none may be filtered out. */
    boolean isWaiting() {
        return head != null;
    }

    /** The last line, if it opened a message of its own and is held behind the head. */
    @Nullable
    Reading justHeld() {
        return head == null ? null : justHeld;
    }

    void accept(Line line) {
        count(line);
        KnownLines.Single single = known.recall(line);
        if (single == null || !takeAsItIs(single)) {
            parse(line);
        }
        giveUpIfFull();
    }

    /** Takes a line that is known to read as the one {@link #justHeld} did. */
    void hold(Reading reading) {
        count(reading.message().line());
        takeAsItIs(new KnownLines.Single(reading, true));
        giveUpIfFull();
    }

    private void count(Line line) {
        justHeld = null;
        if (head != null) {
            linesHeld++;
            charactersHeld += line.text().length();
        }
    }

    private void giveUpIfFull() {
        if (linesHeld > MOST_LINES_HELD || charactersHeld > MOST_CHARACTERS_HELD) {
            flush();
        }
    }

    /** Passes the line on or holds it, unless it may decide what becomes of the head. */
    private boolean takeAsItIs(KnownLines.Single single) {
        if (head == null) {
            next.accept(single.reading());
            return true;
        }
        if (!single.opensMessage() || sawEmptyLine) {
            return false;
        }
        justHeld = single.reading();
        held.add(justHeld);
        return true;
    }

    private void parse(Line line) {
        ParsedLine parsed = parser.parse(line);
        List<Message> messages = splitter.split(parsed);
        if (messages.size() == 1 && KnownLines.suits(line)) {
            KnownLines.Single single = new KnownLines.Single(read(messages.get(0)), splitter.opensMessage(parsed));
            known.remember(line, single);
            if (takeAsItIs(single)) {
                return;
            }
        }
        if (head == null) {
            begin(messages, true);
        } else {
            follow(head, parsed, messages);
        }
    }

    private void follow(Message waiting, ParsedLine parsed, List<Message> messages) {
        boolean opensMessage = splitter.opensMessage(parsed);
        if (parsed.atoms().isEmpty() && !opensMessage) {
            sawEmptyLine = true;
            held.add(read(messages.get(0)));
        } else if (sawEmptyLine) {
            // The empty line was the head's own line end, unless digits follow that may be its rest.
            boolean mayBeRest = !opensMessage && parsed.atoms().get(0).isNumber();
            release(mayBeRest ? waiting : waiting.with(Ending.WHOLE));
            begin(messages, true);
        } else if (!opensMessage) {
            continueWith(waiting, parsed, messages);
        } else if (messages.size() == 1) {
            held.addAll(ofWholeLine(messages));
            held.add(read(messages.get(0)));
        } else {
            // With two messages cut in mid-word, no later line is certain to belong to either.
            release(waiting);
            begin(messages, waiting.ending() == Ending.OPEN || waiting.endsInSpace());
        }
    }

    /** Gives up waiting. */
    void flush() {
        if (head != null) {
            release(sawEmptyLine ? head.with(Ending.WHOLE) : head);
        }
    }

    private void continueWith(Message waiting, ParsedLine rest, List<Message> restAlone) {
        Line line = waiting.line().join(waiting.start(), waiting.end(), rest.line(), rest.bodyStart());
        List<Message> joined = splitter.split(parser.parse(line));
        if (isCertain(waiting, joined.get(0), restAlone.get(0))) {
            head = null;
            begin(joined, true);
        } else {
            release(waiting);
            begin(restAlone, true);
        }
    }

    /** A join is taken only if it reads as a sound event, and the rest has no better reading of its own. */
    private boolean isCertain(Message waiting, Message joined, Message restAlone) {
        int joint = waiting.end() - waiting.start();
        if (joined.isEchoOrQuote() && joined.offsetOf(joined.lastHeard()) < joint) {
            return waiting.ending() == Ending.CUT || isTypingInterrupted(waiting);
        }
        List<Occurrence> occurrences = finder.find(joined);
        Set<Name> apart = Stream.of(waiting, restAlone)
                .flatMap(part -> finder.find(part).stream())
                .map(Occurrence::event)
                .collect(Collectors.toSet());
        boolean revealsEvent = occurrences.stream().anyMatch(each -> !apart.contains(each.event()));
        boolean readable = joined.isInterrupted()
                || occurrences.stream().allMatch(each -> each.fields().isCertain());
        return readable
                && (revealsEvent
                        || (!occurrences.isEmpty() && finder.find(restAlone).isEmpty()));
    }

    /** An open write owes no rest. It may hide the next line only if the kernel broke into a command being typed. */
    private boolean isTypingInterrupted(Message open) {
        return open.isEchoOrQuote()
                && linesHeld == 1
                && !splitter.isWrite(held.get(0).message());
    }

    private void begin(List<Message> messages, boolean mayWait) {
        ofWholeLine(messages).forEach(next);
        int cut = mayWait && !holdsOnlyQuotedTags(messages) ? soleHead(messages) : -1;
        if (cut < 0) {
            messages.forEach(message -> next.accept(read(message)));
            drain();
            return;
        }
        messages.subList(0, cut).forEach(message -> next.accept(read(message)));
        head = messages.get(cut);
        messages.subList(cut + 1, messages.size()).forEach(message -> held.add(read(message)));
    }

    /** A kernel that stamps its lines prints each whole, as in "[ 0.2] Root Bridge [PCI0]", so no rest will come. */
    private static boolean holdsOnlyQuotedTags(List<Message> messages) {
        return messages.get(0).timed() && messages.stream().skip(1).noneMatch(Message::timed);
    }

    /** The one message that a later line could continue: the only cut one, else the last open write. */
    private static int soleHead(List<Message> messages) {
        int found = -1;
        for (int i = 0; i < messages.size(); i++) {
            if (messages.get(i).ending() == Ending.CUT) {
                if (found >= 0) {
                    return -1;
                }
                found = i;
            }
        }
        return found >= 0 ? found : messages.size() - 2;
    }

    /** What is true of the line and not of any one message in it. */
    private List<Reading> ofWholeLine(List<Message> messages) {
        Message first = messages.get(0);
        List<Occurrence> found = new ArrayList<>(finder.findAcross(messages));
        if (first.ending() == Ending.CUT && !splitter.isWrite(first)) {
            found.addAll(finder.findDamage(Event.Trigger.CUT, List.of(first)));
        }
        if (first.line().hasNul(0, first.line().text().length())) {
            List<Message> noisy = messages.stream()
                    .filter(message -> message.line().hasNul(message.start() + 1, message.end()))
                    .toList();
            found.addAll(finder.findDamage(Event.Trigger.NOISY, noisy));
        }
        return found.isEmpty() ? List.of() : List.of(new Reading(first, found, List.of()));
    }

    private void release(Message message) {
        head = null;
        next.accept(read(message));
        drain();
    }

    private void drain() {
        held.forEach(next);
        held.clear();
        linesHeld = 0;
        charactersHeld = 0;
        sawEmptyLine = false;
    }

    private Reading read(Message message) {
        List<Occurrence> found = finder.find(message);
        return new Reading(message, found, found.isEmpty() ? finder.findNear(message) : List.of());
    }
}
