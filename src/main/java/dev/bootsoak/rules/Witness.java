package dev.bootsoak.rules;

import dev.bootsoak.events.Boot;
import dev.bootsoak.events.Row;
import dev.bootsoak.events.Spot;
import dev.bootsoak.rules.Evidence.Role;
import dev.bootsoak.rules.Trial.Miss;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Picks the lines that show a failure, and keeps a boot's evidence small. */
final class Witness {
    private static final int MOST_LINES_READ = 4;
    private static final int MOST_FRAMES_A_BOOT = 1000;

    private final Boot boot;
    private int framesLeft = MOST_FRAMES_A_BOOT;

    Witness(Boot boot) {
        this.boot = boot;
    }

    /** A check of one occurrence is about that line, and a check of one key falls back on the line that named it. */
    static Stream<Spot> lines(Miss miss) {
        Row origin = miss.turn().origin();
        Stream<Spot> own = origin == null ? Stream.of() : Stream.of(origin.first());
        Stream<Spot> read = spots(miss.result().clues());
        return miss.turn().focus().row() != null ? Stream.concat(own, read) : Stream.concat(read, own);
    }

    static Stream<Spot> spots(List<Clue> clues) {
        return clues.stream().flatMap(clue -> {
            if (clue instanceof Clue.Unreadable unreadable) {
                return Stream.of(unreadable.spot());
            }
            return clue instanceof Clue.Read read ? Stream.of(read.spot()) : Stream.of();
        });
    }

    static Evidence as(Role role, Spot spot) {
        return new Evidence(role, spot.line(), spot.text());
    }

    /** The evidence for failures that are folded into one finding. Only the first brings its report. */
    List<Evidence> evidence(List<Miss> misses) {
        Miss first = misses.get(0);
        Row row = first.turn().focus().row();
        Map<Long, Spot> byLine = new LinkedHashMap<>();
        Stream.of(
                        lines(first),
                        row == null ? Stream.<Spot>of() : row.body().details().stream(),
                        misses.stream().skip(1).limit(MOST_LINES_READ).flatMap(Witness::lines))
                .flatMap(spots -> spots)
                .forEach(spot -> byLine.putIfAbsent(spot.index(), spot));
        List<Evidence> evidence = new ArrayList<>();
        byLine.values().stream().limit(MOST_LINES_READ).sorted().forEach(spot -> evidence.add(as(Role.READ, spot)));
        if (row != null && row.body().trace().size() <= framesLeft) {
            framesLeft -= row.body().trace().size();
            row.body().trace().forEach(frame -> evidence.add(as(Role.TRACE, frame)));
        }
        evidence.addAll(forAbsence(first.result().clues()));
        return List.copyOf(evidence);
    }

    /** The lines that nearly are the absent events, or else the place where the boot fell silent. */
    private List<Evidence> forAbsence(List<Clue> clues) {
        List<Clue.Missing> missing = clues.stream()
                .filter(Clue.Missing.class::isInstance)
                .map(Clue.Missing.class::cast)
                .toList();
        List<Evidence> near = missing.stream()
                .flatMap(absent -> Stream.ofNullable(boot.nearMisses().get(absent.event())))
                .distinct()
                .map(spot -> as(Role.NEAR_MISS, spot))
                .toList();
        Spot last = boot.lastLine();
        return near.isEmpty() && !missing.isEmpty() && last != null ? List.of(as(Role.LAST_LINE, last)) : near;
    }
}
