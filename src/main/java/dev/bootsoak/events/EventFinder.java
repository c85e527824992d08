package dev.bootsoak.events;

import dev.bootsoak.events.Matcher.Capture;
import dev.bootsoak.events.Matcher.Match;
import dev.bootsoak.events.ValueReader.Read;
import dev.bootsoak.events.ValueReader.Span;
import dev.bootsoak.events.Vocabulary.Spelling;
import dev.bootsoak.pack.Event;
import dev.bootsoak.pack.Expr;
import dev.bootsoak.pack.LinePattern.Kind;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Value;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Finds the events in one message, and reads their fields. */
final class EventFinder {
    private final Vocabulary vocabulary;
    private final ValueReader reader;

    EventFinder(Vocabulary vocabulary, ValueReader reader) {
        this.vocabulary = vocabulary;
        this.reader = reader;
    }

    List<Occurrence> find(Message message) {
        return find(vocabulary.candidates(message), message);
    }

    /** The required events that a message with none of its own comes close to. */
    List<SoughtMarker.Near> findNear(Message message) {
        String text = message.spot().text().toLowerCase(Locale.ROOT);
        List<SoughtMarker.Near> near = new ArrayList<>(0);
        for (SoughtMarker marker : vocabulary.sought()) {
            int edits = marker.distance(text);
            if (edits >= 0) {
                near.add(new SoughtMarker.Near(marker.event(), edits));
            }
        }
        return near;
    }

    /** The events that a damaged line is, each once however many of the messages match. */
    List<Occurrence> findDamage(Event.Trigger damage, List<Message> messages) {
        Map<Name, Occurrence> found = new LinkedHashMap<>();
        for (Message message : messages) {
            find(vocabulary.spellingsOf(damage), message).forEach(each -> found.putIfAbsent(each.event(), each));
        }
        return List.copyOf(found.values());
    }

    /** The events whose patterns hold a tag at which the line was split. */
    List<Occurrence> findAcross(List<Message> messages) {
        if (messages.size() == 1 || !vocabulary.hasInnerTags()) {
            return List.of();
        }
        Message whole = Message.unsplit(messages);
        return find(
                vocabulary.candidates(whole).stream()
                        .filter(spelling -> spelling.matcher().hasInnerTag())
                        .toList(),
                whole);
    }

    private List<Occurrence> find(List<Spelling> spellings, Message message) {
        if (spellings.isEmpty()) {
            return List.of();
        }
        Search search = new Search(message);
        spellings.forEach(search::tryForm);
        search.found.sort(Comparator.comparing(Occurrence::spot));
        return search.found;
    }

    private final class Search {
        private final Message message;
        private final List<Occurrence> found = new ArrayList<>();

        /** Two forms of one event never count the same atoms twice; the earlier form wins. */
        private final Map<Name, BitSet> claimed = new HashMap<>();

        Search(Message message) {
            this.message = message;
        }

        void tryForm(Spelling spelling) {
            if (spelling.form().trigger() == Event.Trigger.TIMED && !message.timed()) {
                return;
            }
            List<Match> matches = spelling.matcher().find(message);
            if (matches.isEmpty() || spelling.unless().stream().anyMatch(other -> other.occursIn(message))) {
                return;
            }
            Map<String, Read> named = new LinkedHashMap<>();
            for (Event.Field field : spelling.form().with()) {
                if (spelling.needed().contains(field.name())) {
                    named.put(field.name(), named(field, spelling.hexWidth()));
                }
            }
            if (spelling.form().eachField()) {
                eachField(spelling, fields(spelling, matches.get(0), named));
            } else {
                matches.forEach(match -> add(spelling, match.from(), match.to(), fields(spelling, match, named)));
            }
        }

        private Map<String, Read> fields(Spelling spelling, Match match, Map<String, Read> named) {
            Map<String, Read> fields = new LinkedHashMap<>();
            for (Capture capture : match.captures()) {
                String name = capture.hole().name();
                if (spelling.needed().contains(name)) {
                    Span span = new Span(
                            message,
                            label(capture),
                            capture.hole().kind(),
                            capture.from(),
                            capture.to(),
                            capture.enclosed());
                    fields.put(name, reader.read(span, spelling.hexWidth()));
                }
            }
            fields.putAll(named);
            return fields;
        }

        /** Messages call a value by the key that the log gives it, if there is one. */
        private String label(Capture capture) {
            int key = capture.from() - 2;
            return key >= 0 && message.atom(key).kind() == Atom.Kind.KEY
                    ? message.atom(key).text()
                    : capture.hole().name();
        }

        private void eachField(Spelling spelling, Map<String, Read> shared) {
            for (int at = 0; at < message.size() && at <= message.lastHeard(); at++) {
                if (message.atom(at).kind() == Atom.Kind.KEY) {
                    Map<String, Read> fields = new LinkedHashMap<>(shared);
                    fields.put(
                            Event.KEY, Read.of(new Value.Text(message.atom(at).text())));
                    if (spelling.needed().contains(Event.VALUE)) {
                        fields.put(Event.VALUE, valueOf(at, Kind.NUMBER, spelling.hexWidth()));
                    }
                    add(spelling, at, at + 2, fields);
                }
            }
            if (lostFields()) {
                Map<String, Read> fields = new LinkedHashMap<>(shared);
                Read unknown =
                        Read.of(new Value.Unknown("the line is cut short, so some of its fields may be missing"));
                fields.put(Event.KEY, unknown);
                fields.put(Event.VALUE, unknown);
                add(spelling, message.size(), message.size(), fields);
            }
        }

        /** A file may well end right after a value. Anywhere else, it ends in the middle of the line. */
        private boolean lostFields() {
            int last = message.size() - 1;
            boolean endsAfterValue = last > 0 && message.atom(last - 1).text().equals("=");
            return message.ending() == Message.Ending.CUT
                    || (message.ending() == Message.Ending.FILE_END && !endsAfterValue);
        }

        private Read named(Event.Field field, int hexWidth) {
            Read first = null;
            for (int at = 0; at < message.size(); at++) {
                if (message.atom(at).kind() == Atom.Kind.KEY
                        && message.atom(at).text().equals(field.key())) {
                    Read read = valueOf(at, field.kind(), hexWidth);
                    if (first != null && !first.value().equals(read.value())) {
                        return Read.of(new Value.Unknown(field.key() + " has two different values on its line"));
                    }
                    first = read;
                }
            }
            return first != null ? first : Read.of(new Value.Unknown(field.key() + " is missing from its line"));
        }

        private Read valueOf(int key, Kind kind, int hexWidth) {
            int from = key + 2;
            boolean oneNumber = kind == Kind.NUMBER && from < message.size();
            int to = oneNumber ? from + 1 : message.endOfWord(from);
            return reader.read(new Span(message, message.atom(key).text(), kind, from, to, false), hexWidth);
        }

        private void add(Spelling spelling, int from, int to, Map<String, Read> fields) {
            BitSet taken = claimed.computeIfAbsent(spelling.event(), event -> new BitSet());
            int end = Math.max(to, from + 1);
            spelling.form().bindings().forEach(binding -> fields.put(binding.name(), bind(binding, fields)));
            Event.Filter filter = spelling.form().filter();
            if ((filter == null || passes(filter, lookUp(fields, filter.field())))
                    && taken.get(from, end).isEmpty()) {
                taken.set(from, end);
                fields.keySet().retainAll(spelling.kept());
                found.add(new Occurrence(
                        spelling.event(), Spot.at(message.line(), message.offsetOf(from)), gather(fields)));
            }
        }

        private Read bind(Event.Binding binding, Map<String, Read> fields) {
            StringBuilder text = new StringBuilder();
            for (Expr part : binding.value().parts()) {
                Value value = part instanceof Expr.OwnField source
                        ? lookUp(fields, source.field())
                        : ((Expr.Literal) part).value();
                if (value instanceof Value.Unknown || (part instanceof Expr.Literal && value instanceof Value.Num)) {
                    return Read.of(value);
                }
                text.append(value.show());
            }
            return Read.of(new Value.Text(text.toString()));
        }

        private Value lookUp(Map<String, Read> fields, String name) {
            if (name.equals(Event.TAG) && !fields.containsKey(name)) {
                String tag =
                        message.body() == 0 ? "[untagged]" : message.atom(0).text();
                return new Value.Text(tag.substring(1, tag.length() - 1).toLowerCase(Locale.ROOT));
            }
            Read field = fields.get(name);
            return field != null ? field.value() : new Value.Unknown(name + " is missing from its line");
        }
    }

    /** An unknown value may be one of the words. */
    private static boolean passes(Event.Filter filter, Value value) {
        return value instanceof Value.Unknown || filter.words().contains(value.show());
    }

    private static Fields gather(Map<String, Read> reads) {
        if (reads.isEmpty()) {
            return Fields.NONE;
        }
        Map<String, Value> values = new LinkedHashMap<>();
        Map<String, Value> narrow = new HashMap<>();
        reads.forEach((name, read) -> {
            values.put(name, read.value());
            if (read.ifNarrow() != null) {
                narrow.put(name, read.ifNarrow());
            }
        });
        return new Fields(values, Map.copyOf(narrow), reads.values().stream().anyMatch(Read::fullWidth));
    }
}
