package dev.bootsoak.events;

import dev.bootsoak.capture.Line;
import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.capture.Prefilter;
import dev.bootsoak.events.LogReader.Depth;
import org.jspecify.annotations.Nullable;

/** One pass over one log. It sends each line the cheapest way that cannot change the result. */
final class LineRouter {
    private final Vocabulary vocabulary;
    private final Depth depth;
    private final BootCollector boots;
    private final SkippedLines skipped;
    private final Rejoiner rejoiner;
    private final HeldRuns heldRuns;
    private final ReportAssembler reports;
    private @Nullable Reading lastReading;
    private int readings;

    LineRouter(Vocabulary vocabulary, Depth depth, ValueReader values, KnownLines known, BootCollector boots) {
        this.vocabulary = vocabulary;
        this.depth = depth;
        this.boots = boots;
        this.skipped = new SkippedLines(boots);
        this.reports = new ReportAssembler(vocabulary.reports(), occurrence -> boots.add(occurrence, 1));
        this.rejoiner = new Rejoiner(
                new MessageSplitter(vocabulary), new EventFinder(vocabulary, values), known, this::collect);
        this.heldRuns = new HeldRuns(rejoiner, vocabulary);
    }

    void accept(LineScanner raw) {
        if (depth == Depth.RULES && rejoiner.isWaiting()) {
            // Nothing is skipped during a wait, so the boot is up to date.
            heldRuns.accept(raw);
            return;
        }
        if (depth == Depth.EVERY_LINE || needsEveryLine()) {
            parse(raw.clean());
            return;
        }
        if (raw.isTerminated() && skipped.count(raw)) {
            return;
        }
        Prefilter.Sort sort = vocabulary.prefilter().sort(raw.bytes(), raw.start(), raw.end());
        if (sort == Prefilter.Sort.DROP) {
            skipped.drop(raw);
            return;
        }
        Line line = raw.clean();
        if (sort == Prefilter.Sort.CLEAN && !mayMatter(line)) {
            skipped.drop(line);
            return;
        }
        parse(line);
        if (depth == Depth.RULES && readings == 1 && lastReading != null && isRepeatable(raw, lastReading)) {
            skipped.learn(lastReading);
        }
    }

    Boot soFar(boolean quiet) {
        handOver(quiet);
        return boots.soFar();
    }

    void finish() {
        handOver(true);
        boots.finish();
    }

    private void handOver(boolean alsoCutMessages) {
        skipped.flush();
        if (alsoCutMessages) {
            rejoiner.flush();
        }
        reports.closeAll();
    }

    private boolean needsEveryLine() {
        return rejoiner.isWaiting() || reports.isOpen();
    }

    private boolean mayMatter(Line line) {
        return vocabulary.prefilter().mayMatter(line)
                || (line.hasNul(0, line.text().length()) && vocabulary.mayBeNoisyEvent(line.text()));
    }

    private void parse(Line line) {
        skipped.flush();
        readings = 0;
        rejoiner.accept(line);
    }

    private void collect(Reading reading) {
        lastReading = reading;
        readings++;
        Message message = reading.message();
        reports.read(message);
        for (Occurrence occurrence : reading.occurrences()) {
            if (boots.mayOpenBoot(occurrence.event())) {
                reports.closeAll();
                if (boots.openBootAt(occurrence.event(), message.timed())) {
                    skipped.forgetShapes();
                }
            }
            reports.accept(occurrence, message);
        }
        boots.noteNearMisses(reading);
        boots.sawLine(Spot.at(message.line(), 0));
    }

    private boolean isRepeatable(LineScanner raw, Reading reading) {
        for (Occurrence each : reading.occurrences()) {
            if (boots.mayOpenBoot(each.event())) {
                return false;
            }
        }
        return !needsEveryLine() && Shape.standsFor(raw, reading, vocabulary);
    }
}
