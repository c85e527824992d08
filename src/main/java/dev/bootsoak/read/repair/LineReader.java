package dev.bootsoak.read.repair;

import dev.bootsoak.capture.Line;
import dev.bootsoak.pack.Event;
import dev.bootsoak.pack.Name;
import dev.bootsoak.read.match.Dialects;
import dev.bootsoak.read.match.EventFinder;
import dev.bootsoak.read.match.EventMatch;
import dev.bootsoak.read.match.PackPatterns;
import dev.bootsoak.read.match.TableSign;
import dev.bootsoak.read.match.ValueReader;
import dev.bootsoak.read.repair.LineReading.Split;
import dev.bootsoak.read.syntax.Atom;
import dev.bootsoak.read.syntax.LineParser;
import dev.bootsoak.read.syntax.Message;
import dev.bootsoak.read.syntax.Message.Ending;
import dev.bootsoak.read.syntax.ParsedLine;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Parses a line once, then splits and matches it in the dialect of each pack. It keeps no state. */
public record LineReader(Dialects dialects, ValueReader values) {
    /** Reads a line with every pack. */
    public LineReading read(Line line, String system) {
        return read(line, system, dialects::under);
    }

    /**
     * The line on which a system shows itself is already read in that system's dialect.
     *
     * @param packs for a system, the packs that can make anything of this line
     */
    public LineReading read(Line line, String system, Function<String, List<PackPatterns>> packs) {
        ParsedLine parsed = LineParser.ofThisThread().parse(line);
        List<Name> tables = tablesSignedIn(parsed);
        LineReading reading = read(parsed, system, packs.apply(system), tables);
        return reading.system().equals(system)
                ? reading
                : read(parsed, reading.system(), packs.apply(reading.system()), tables);
    }

    private List<Name> tablesSignedIn(ParsedLine parsed) {
        Message whole =
                Message.of(parsed.line(), parsed.atoms(), parsed.line().text().length(), parsed.timed(), parsed.bits());
        List<Name> tables = new ArrayList<>(0);
        for (TableSign sign : dialects.tableSigns()) {
            if (sign.occursIn(whole)) {
                tables.add(sign.table());
            }
        }
        return tables;
    }

    private LineReading read(ParsedLine parsed, String system, List<PackPatterns> packs, List<Name> tables) {
        List<Split> byPack = new ArrayList<>();
        for (PackPatterns pack : packs) {
            byPack.add(split(parsed, pack, byPack));
        }
        List<Reading> all = new ArrayList<>();
        boolean settled = true;
        for (Split split : byPack) {
            all.addAll(split.ofWholeLine());
            all.addAll(split.messages());
            settled &= split.isSettled();
        }
        all.sort(Reading.LEFT_TO_RIGHT);
        String last = system;
        for (Reading reading : all) {
            for (EventMatch match : reading.events()) {
                last = dialects.systemBySign().getOrDefault(match.event(), last);
            }
        }
        return new LineReading(
                parsed, byPack, all, last, parsed.printkTime(), tables, isBrokenInto(parsed, all), settled);
    }

    private static boolean isBrokenInto(ParsedLine parsed, List<Reading> messages) {
        boolean broken = false;
        for (Atom atom : parsed.atoms()) {
            broken |= atom.kind() == Atom.Kind.TIME;
        }
        for (Reading each : messages) {
            broken |= each.message().ending() == Ending.CUT;
        }
        return broken && !parsed.timed();
    }

    /** Packs with one dialect see the same messages, and an event of one of them is no near miss for another. */
    Split split(ParsedLine parsed, PackPatterns pack, List<Split> earlier) {
        List<Split> alike = new ArrayList<>(earlier.size());
        for (Split other : earlier) {
            if (other.pack().roles().source().equals(pack.roles().source())) {
                alike.add(other);
            }
        }
        MessageSplitter splitter = new MessageSplitter(pack.roles());
        EventFinder finder = new EventFinder(pack, values);
        List<Message> messages =
                alike.isEmpty() ? splitter.split(parsed) : alike.get(0).parts();
        List<Reading> readings = new ArrayList<>(messages.size());
        for (Message message : messages) {
            List<EventMatch> events = finder.find(message);
            boolean isEvent = !events.isEmpty();
            for (Split other : alike) {
                isEvent |= !other.messages().get(readings.size()).events().isEmpty();
            }
            readings.add(new Reading(pack, message, events, isEvent ? List.of() : finder.findNearMisses(message)));
        }
        boolean opensMessage =
                alike.isEmpty() ? splitter.opensMessage(parsed) : alike.get(0).opensMessage();
        boolean endsWithWrite = messages.size() > 1 && splitter.isWrite(messages.get(messages.size() - 1));
        return new Split(pack, opensMessage, endsWithWrite, messages, ofWholeLine(parsed, readings, finder), readings);
    }

    private static List<Reading> ofWholeLine(ParsedLine parsed, List<Reading> readings, EventFinder finder) {
        List<Message> messages = new ArrayList<>(readings.size());
        for (Reading reading : readings) {
            messages.add(reading.message());
        }
        Message first = messages.get(0);
        List<EventMatch> found = new ArrayList<>(finder.findAcross(messages));
        if (first.ending() == Ending.CUT
                && !new MessageSplitter(finder.patterns().roles()).isWrite(first)) {
            found.addAll(finder.findDamage(Event.Trigger.CUT, List.of(first)));
        }
        if (first.line().hasNul(0, first.line().text().length())) {
            List<Message> noisy = messages.stream()
                    .filter(message -> message.line().hasNul(message.start() + 1, message.end()))
                    .toList();
            found.addAll(finder.findDamage(Event.Trigger.NOISY, noisy));
        }
        if (parsed.label() != null) {
            Set<Name> inBody =
                    readings.get(0).events().stream().map(EventMatch::event).collect(Collectors.toSet());
            finder
                    .findInLabel(
                            LineParser.ofThisThread()
                                    .from(parsed.line(), parsed.label().start()),
                            parsed.bodyStart())
                    .stream()
                    .filter(match -> !inBody.contains(match.event()))
                    .forEach(found::add);
        }
        return found.isEmpty() ? List.of() : List.of(new Reading(finder.patterns(), first, found, List.of()));
    }
}
