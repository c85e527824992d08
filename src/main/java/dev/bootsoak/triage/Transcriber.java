package dev.bootsoak.triage;

import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.Line;
import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.capture.LogException;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.pack.PackSet;
import dev.bootsoak.read.LogReader;
import dev.bootsoak.read.match.Dialects;
import dev.bootsoak.read.repair.LineReader;
import dev.bootsoak.read.repair.LineReading;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Course;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads logs a second time, for the whole of the kernel's reports. The first pass keeps only their frames. */
public final class Transcriber {
    private final List<LogSource> logs;
    private final Limits limits;
    private final LogReader reader;

    /** Each log must be readable more than once. */
    public Transcriber(List<LogSource> logs, PackSet packs, Limits limits) {
        this.logs = logs;
        this.limits = limits;
        this.reader = new LogReader(packs, limits, LogReader.Depth.RULES);
    }

    /**
     * The reports that start on some lines of a log, by line. A log that can no longer be read has none.
     *
     * @param boots all those of the log
     */
    public Map<Long, Transcript> read(String log, List<BootResult> boots, Set<Long> lines) {
        Pass pass = new Pass(reader.lineReader(log), boots, lines);
        try {
            logs.stream()
                    .filter(source -> source.name().equals(log))
                    .findFirst()
                    .ifPresent(source -> LineScanner.scan(source, limits, pass::accept));
        } catch (Finished | LogException stopped) {
            return pass.found;
        }
        pass.endBoot();
        return pass.found;
    }

    /** Leaves the scan, so that the rest of a large log is not read. */
    private static final class Finished extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final class Pass {
        private final LineReader reader;
        private final NavigableSet<Long> wanted;
        private final NavigableMap<Long, String> systemFrom = new TreeMap<>(Map.of(0L, Dialects.NO_SYSTEM));
        private final NavigableSet<Long> bootStarts = new TreeSet<>();
        private final Map<Long, OpenTranscript> open = new HashMap<>();
        private final Map<Long, Transcript> found = new HashMap<>();

        Pass(LineReader reader, List<BootResult> boots, Set<Long> lines) {
            this.reader = reader;
            this.wanted = new TreeSet<>(lines);
            for (BootResult boot : boots) {
                List<Course.Stage> stages = boot.course().stages();
                stages.forEach(stage -> systemFrom.put(stage.line(), stage.pack()));
                if (boot.boot() > 1 && !stages.isEmpty()) {
                    bootStarts.add(stages.get(0).line());
                }
            }
        }

        void accept(LineScanner raw) {
            // Lines that end in a lone CR share a number, so a number is done with only when the next one comes.
            while (!wanted.isEmpty() && wanted.first() < raw.number()) {
                wanted.pollFirst();
            }
            if (open.isEmpty() && wanted.isEmpty()) {
                throw new Finished();
            }
            boolean isWanted = !wanted.isEmpty() && wanted.first() == raw.number();
            if ((isWanted || !open.isEmpty()) && !raw.isFromHarness()) {
                read(raw.clean(), isWanted);
            }
        }

        private void read(Line line, boolean isWanted) {
            if (bootStarts.remove(line.number())) {
                endBoot();
            }
            LineReading reading =
                    reader.read(line, systemFrom.floorEntry(line.number()).getValue());
            open.entrySet().removeIf(report -> {
                boolean isOver = !report.getValue().add(line, reading);
                if (isOver) {
                    found.put(report.getKey(), report.getValue().close());
                }
                return isOver;
            });
            if (isWanted) {
                OpenTranscript.at(line, reading).ifPresent(report -> {
                    open.put(line.number(), report);
                    wanted.remove(line.number());
                });
            }
        }

        void endBoot() {
            open.forEach((line, report) -> found.put(line, report.closeWithBoot()));
            open.clear();
        }
    }
}
