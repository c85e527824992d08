package dev.bootsoak.events;

import dev.bootsoak.pack.Block;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Value;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A multi-line report whose lines are still arriving, mixed with those of other writers. */
final class OpenReport {
    /** Where a report ends when its end marker never comes. */
    private static final int MOST_MESSAGES = 200;

    private static final int MOST_FRAMES = 40;

    /** A register dump between two stacks is shorter than this; a later, unrelated trace is further off. */
    private static final int LONGEST_GAP = 20;

    private final Occurrence headline;
    private final String headlineText;
    private final ReportShape shape;
    private final Set<Name> absorbed = new HashSet<>();
    private final List<Spot> details = new ArrayList<>();
    private final List<Spot> frames = new ArrayList<>();
    private final List<Spot> guesses = new ArrayList<>();

    private @Nullable Value location;
    private String firstOwnFrame = "";
    private int age;
    private int ageAtLastFrame = MOST_MESSAGES;

    OpenReport(Occurrence headline, Message message, ReportShape shape) {
        this.headline = headline;
        this.headlineText = message.spot().text();
        this.shape = shape;
        this.location = headline.fields().values().get(Block.LOCATION);
    }

    /** Takes the occurrence as a part of this report, if it is the first of a kind that belongs to it. */
    boolean absorb(Occurrence occurrence) {
        boolean belongs = shape.absorbs().contains(occurrence.event()) && absorbed.add(occurrence.event());
        if (belongs) {
            details.add(occurrence.spot());
        }
        return belongs;
    }

    void growOld() {
        age++;
    }

    boolean isTooOld() {
        return age >= MOST_MESSAGES;
    }

    /** Reads a message, and says whether it ends the report. */
    boolean read(Message message) {
        if (location == null && frames.isEmpty()) {
            shape.location(message).ifPresent(text -> {
                location = new Value.Text(text);
                details.add(Spot.at(message.line(), message.start()));
            });
        }
        if (age - ageAtLastFrame <= LONGEST_GAP) {
            readFrame(message);
        }
        return shape.is(Block.Role.UNTIL, message);
    }

    private void readFrame(Message message) {
        boolean guess = shape.is(Block.Role.GUESS, message);
        if (!guess && !shape.is(Block.Role.FRAME, message)) {
            return;
        }
        ageAtLastFrame = age;
        List<Spot> trace = guess ? guesses : frames;
        if (trace.size() < MOST_FRAMES) {
            trace.add(message.spot());
        }
        if (!guess && firstOwnFrame.isEmpty() && !shape.is(Block.Role.PLUMBING, message)) {
            firstOwnFrame = message.spot().text();
        }
    }

    Occurrence close() {
        Fields fields = headline.fields();
        Map<String, Value> values = new LinkedHashMap<>(fields.values());
        values.put(Block.HEADLINE, new Value.Text(headlineText));
        values.put(Block.LOCATION, location != null ? location : new Value.Text(firstOwnFrame));
        return new Occurrence(
                headline.event(),
                headline.spot(),
                new Fields(values, fields.narrow(), fields.fullWidth()),
                new ReportBody(List.copyOf(details), List.copyOf(frames.isEmpty() ? guesses : frames)));
    }
}
