package dev.bootsoak.triage;

import dev.bootsoak.capture.Line;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.SplatRules.Role;
import dev.bootsoak.read.match.EventMatch;
import dev.bootsoak.read.match.SplatPatterns;
import dev.bootsoak.read.repair.LineReading;
import dev.bootsoak.read.repair.Reading;
import dev.bootsoak.read.syntax.Message;
import dev.bootsoak.triage.Transcript.End;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.commons.lang3.StringUtils;

/**
 * Finds where a kernel's report ends. A pack's {@code until} only ends the trace that says where it happened: an oops goes
 * on with its modules, and KASAN's report with other traces. So a report with a trace runs to the last such line nearby.
 */
final class OpenTranscript {
    private static final int MOST_LINES = 1000;
    private static final int MOST_CHARACTERS = 1 << 16;

    /** A list of modules can be a few thousand characters long. */
    private static final int LONGEST_LINE = 1 << 13;

    /** The most lines that no pattern knows before a trace, such as registers. */
    private static final int LONGEST_START = 200;

    /** The most such lines between two later parts, such as a description of the memory around an address. */
    private static final int LONGEST_GAP = 60;

    /** Registers and code can follow the last frame of a report whose end is not marked. */
    private static final int LINES_AFTER_A_TRACE = 20;

    private static final long LONGEST_PAUSE_MICROSECONDS = 5_000_000;

    /** Before a trace, the kernel may wait ten seconds for another CPU to answer. */
    private static final long LONGEST_WAIT_MICROSECONDS = 15_000_000;

    private static final long AT_ONCE_MICROSECONDS = 500_000;

    private final Name headline;
    private final SplatPatterns patterns;
    private final List<Name> toAbsorb;
    private final List<Line> lines = new ArrayList<>();
    private int characters;
    private long printkTime;
    private long timeOfKnown;
    private boolean hasTrace;
    private boolean isFull;

    /** How many lines there were at the last one that a pattern knows, and at the last that marks an end. */
    private int known = 1;

    private int marked;

    /** The same for the last line with a timestamp, or for any line if the kernel prints none. Firmware's lines have none. */
    private int lastOfKernel = 1;

    private OpenTranscript(Name headline, SplatPatterns patterns, Line line, long printkTime) {
        this.headline = headline;
        this.patterns = patterns;
        this.toAbsorb = new ArrayList<>(patterns.absorbs());
        this.printkTime = printkTime;
        this.timeOfKnown = printkTime;
        this.lines.add(line);
    }

    /** Empty if the line is no headline of a report. */
    static Optional<OpenTranscript> at(Line line, LineReading reading) {
        for (Reading message : reading.messages()) {
            for (EventMatch match : message.events()) {
                SplatPatterns patterns = message.pack().splats().get(match.event());
                if (patterns != null) {
                    return Optional.of(new OpenTranscript(match.event(), patterns, line, reading.printkTime()));
                }
            }
        }
        return Optional.empty();
    }

    /** Takes the next line, and says whether the report can go on after it. */
    boolean add(Line line, LineReading reading) {
        List<Reading> messages = reading.messages().stream()
                .filter(message -> message.pack().pack().equals(headline.pack()))
                .toList();
        if (followsAPause(reading.printkTime()) || messages.stream().anyMatch(this::startsAnother)) {
            return false;
        }
        characters += Math.min(line.text().length(), LONGEST_LINE);
        if (lines.size() == MOST_LINES || characters > MOST_CHARACTERS) {
            isFull = true;
            return false;
        }
        lines.add(line);
        if (reading.printkTime() >= 0 || printkTime < 0) {
            printkTime = reading.printkTime();
            lastOfKernel = lines.size();
        }
        messages.forEach(this::notice);
        return hasTrace ? lines.size() - known < LONGEST_GAP : marked == 0 && lines.size() - known < LONGEST_START;
    }

    /** A clock that has gone back belongs to the next boot. */
    private boolean followsAPause(long now) {
        return now >= 0
                && printkTime >= 0
                && Math.abs(now - printkTime) > (hasTrace ? LONGEST_PAUSE_MICROSECONDS : LONGEST_WAIT_MICROSECONDS);
    }

    /** A headline before the trace does not end the report, because a panic can come between a warning and its trace. */
    private boolean startsAnother(Reading message) {
        List<Name> parts = marked == 0 ? patterns.absorbs() : toAbsorb;
        return message.events().stream()
                .map(EventMatch::event)
                .filter(event -> message.pack().splats().containsKey(event) && !parts.contains(event))
                .anyMatch(event -> hasTrace || event.equals(headline));
    }

    private void notice(Reading reading) {
        Message message = reading.message();
        boolean isFrame = patterns.is(Role.FRAME, message) || patterns.is(Role.GUESS, message);
        boolean isPart = isFrame || patterns.is(Role.FILLER, message);
        for (EventMatch match : reading.events()) {
            isPart |= toAbsorb.remove(match.event());
        }
        hasTrace |= isFrame;
        if (patterns.is(Role.UNTIL, message)) {
            marked = lines.size();
        }
        if (isPart || marked == lines.size()) {
            known = lines.size();
            timeOfKnown = printkTime;
        }
    }

    /** What a boot prints at once after a report, and as its last lines, is a part of it, such as the kernel's offset. */
    Transcript closeWithBoot() {
        if (lines.size() - known <= LINES_AFTER_A_TRACE && printkTime - timeOfKnown <= AT_ONCE_MICROSECONDS) {
            known = Math.max(known, lastOfKernel);
        }
        return close();
    }

    Transcript close() {
        End end = isFull ? End.CUT : marked == known ? End.MARKED : End.UNMARKED;
        int count = switch (end) {
            case CUT -> lines.size();
            case MARKED -> marked;
            case UNMARKED ->
                Math.max(known, hasTrace ? Math.min(lastOfKernel, known + LINES_AFTER_A_TRACE) : lastOfKernel);
        };
        return new Transcript(
                lines.get(0).number(),
                lines.get(count - 1).number(),
                lines.stream()
                        .limit(count)
                        .map(line -> StringUtils.abbreviate(line.text(), LONGEST_LINE))
                        .toList(),
                end);
    }
}
