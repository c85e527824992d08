package dev.bootsoak.read.fast;

import dev.bootsoak.capture.Line;
import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.pack.Name;
import dev.bootsoak.read.boot.SkippedLines;
import dev.bootsoak.read.fast.ShortcutIndex.Classified;
import dev.bootsoak.read.match.Dialects;
import dev.bootsoak.read.match.Folding;
import dev.bootsoak.read.match.PackPatterns;
import dev.bootsoak.read.repair.LineReader;
import dev.bootsoak.read.repair.LineReading;
import dev.bootsoak.read.syntax.Position;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The three shortcuts, cheapest first: drop lines with no keyword, count repeats, and recall how a like line was read. */
public final class FastPath implements Shortcuts {
    private static final int MOST_SHAPES = 1024;

    /** Of all counters together. Past this a line is read, so what was counted goes to the boot and frees its memory. */
    private static final int MOST_GROUPS = 1 << 14;

    private static final int LONGEST_CACHED = 400;
    private static final Comparator<SkippedLines> IN_ORDER = (a, b) -> a.first().compareTo(b.first());

    private final LineReader reader;
    private final ShortcutIndex index;
    private final ReadingCache cache;
    private final boolean countsRepeats;

    /** For each folded line, a counter for the shape of the last one that was read. */
    private final Map<Contents, RepeatCounter> counters = new HashMap<>();

    private final List<RepeatCounter> counting = new ArrayList<>();
    private final LineCopy lastDropped = new LineCopy();
    private int groups;
    private FoldedLines lines;
    private String system = Dialects.NO_SYSTEM;
    private Set<Name> openTables = Set.of();

    /** What the present prefilter found in the line with the index {@link #searchedAt}. */
    private Contents searched = Contents.UNCLEAN;

    private long searchedAt = -1;

    /** A listing of events needs each of them, so it cannot have repeats counted. */
    public FastPath(LineReader reader, ShortcutIndex index, ReadingCache cache, boolean countsRepeats) {
        this.reader = reader;
        this.index = index;
        this.cache = cache;
        this.countsRepeats = countsRepeats;
        this.lines = foldedLines();
    }

    private FoldedLines foldedLines() {
        return cache.foldedLines(
                system, openTables, () -> new Prefilter(reader.dialects(), index.automaton(), system, openTables));
    }

    @Override
    public boolean skip(LineScanner raw, String system, Set<Name> openTables, boolean mayMoveOn) {
        // A last line with no line end may break off inside a keyword.
        if (!raw.isTerminated()) {
            return false;
        }
        Contents contents = linesUnder(system, openTables).search(raw);
        if (contents == Contents.UNCLEAN) {
            return dropAfterCleaning(raw.clean());
        }
        if (contents == Contents.NOTHING) {
            lastDropped.copyUnlessBlank(raw);
        }
        while (contents == Contents.NOTHING || (mayMoveOn && count(raw, contents))) {
            contents = mayMoveOn ? lines.moveToContents(raw, lastDropped) : null;
            if (contents == null) {
                return true;
            }
        }
        searched = contents;
        searchedAt = raw.index();
        return false;
    }

    private FoldedLines linesUnder(String system, Set<Name> openTables) {
        if (!system.equals(this.system) || !openTables.equals(this.openTables)) {
            this.system = system;
            this.openTables = openTables;
            searchedAt = -1;
            lines = foldedLines();
        }
        return lines;
    }

    private boolean count(LineScanner raw, Contents contents) {
        RepeatCounter counter = counters.get(contents);
        if (counter == null || groups >= MOST_GROUPS) {
            return false;
        }
        int before = counter.groups();
        boolean counted = counter.count(raw);
        if (counted && before == 0) {
            counting.add(counter);
        }
        groups += counter.groups() - before;
        return counted;
    }

    private boolean dropAfterCleaning(Line line) {
        boolean drops = contents(line, system) == Contents.NOTHING
                && !(line.hasNul(0, line.text().length())
                        && index.noisyAnchors().stream().anyMatch(line.text()::contains));
        if (drops) {
            lastDropped.copyUnlessBlank(line);
        }
        return drops;
    }

    private Contents contents(Line line, String system) {
        FoldedLines known = linesUnder(system, openTables);
        if (searchedAt != line.index()) {
            byte[] bytes = Folding.ascii(line.text());
            searched = known.search(bytes, 0, bytes.length);
            searchedAt = line.index();
        }
        return searched;
    }

    @Override
    public LineReading read(Line line, String system, Set<String> waiting) {
        int length = line.text().length();
        boolean intact = length <= LONGEST_CACHED && line.isTerminated() && !line.hasNoise(0, length);
        Classified entry = intact ? cache.get(line, system, waiting) : null;
        if (entry == null && intact && waiting.isEmpty()) {
            entry = cache.getByShape(line, system, contents(line, system));
        }
        if (entry == null) {
            entry = parse(line, system, waiting, intact);
        }
        LineReading reading = entry.reading();
        if (!reading.system().equals(system) || entry.isStateful() || counters.size() == MOST_SHAPES) {
            // Another dialect may read a shape differently, and a new boot must see the first line of each event.
            counters.clear();
        } else if (countsRepeats && entry.isCountable() && entry.shape() != null) {
            counters.put(contents(line, system), new RepeatCounter(entry.shape()));
        }
        return reading;
    }

    private Classified parse(Line line, String system, Set<String> waiting, boolean intact) {
        Contents contents = contents(line, system);
        Classified entry =
                index.classify(reader.read(line, system, under -> packsFor(line, under, waiting)), intact, contents);
        if (intact) {
            cache.put(line, system, waiting, contents, entry);
        }
        return entry;
    }

    /** The packs that must read a line. A last line with no line end may break off inside a keyword. */
    private List<PackPatterns> packsFor(Line line, String system, Set<String> waiting) {
        Contents contents = contents(line, system);
        boolean isDamaged = !line.isTerminated() || line.hasNul(0, line.text().length());
        List<PackPatterns> all = reader.dialects().under(system);
        List<PackPatterns> packs = new ArrayList<>();
        for (int i = 0; i < all.size(); i++) {
            String pack = reader.dialects().packs().get(i);
            if (contents.packs.contains(pack)
                    || waiting.contains(pack)
                    || ((contents.bracket || contents.cut) && all.get(i).roles().splitLines())
                    || (isDamaged
                            && !(all.get(i).strays().isEmpty()
                                    && all.get(i).damageForms().isEmpty()))) {
                packs.add(all.get(i));
            }
        }
        return packs;
    }

    @Override
    public List<SkippedLines> takeSkipped() {
        List<SkippedLines> skipped = new ArrayList<>(0);
        for (RepeatCounter counter : counting) {
            counter.takeCounted(skipped);
        }
        counting.clear();
        groups = 0;
        skipped.sort(IN_ORDER);
        Position last = lastDropped.take();
        if (last != null) {
            skipped.add(new SkippedLines(List.of(), last, last, 1));
        }
        return skipped;
    }
}
