package dev.bootsoak.events;

import dev.bootsoak.capture.Limit;
import dev.bootsoak.capture.Limits;
import dev.bootsoak.pack.Dialect.EventRole;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Gathers occurrences into boots, and decides where one boot ends and the next begins. */
final class BootCollector {
    private final String log;
    private final Limits limits;
    private final LogReader.Listener listener;

    /** For each banner, all the banners of its pack in order. */
    private final Map<Name, List<Name>> stages = new HashMap<>();

    private final Set<Name> restarts = new HashSet<>();
    private final Set<Name> selectors = new HashSet<>();

    private final Map<Name, TallyBuilder> tallies = new HashMap<>();
    private final Set<Name> timedBanners = new HashSet<>();
    private final NearMisses nearMisses = new NearMisses();
    private int number = 1;
    private boolean printsFullWidth;
    private @Nullable Spot lastLine;

    BootCollector(String log, List<Pack> packs, Limits limits, LogReader.Listener listener) {
        this.log = log;
        this.limits = limits;
        this.listener = listener;
        for (Pack pack : packs) {
            List<Name> banners = pack.dialect().events(EventRole.BANNER);
            banners.forEach(banner -> stages.put(banner, banners));
            restarts.addAll(pack.dialect().events(EventRole.RESTART));
            selectors.addAll(pack.dialect().events(EventRole.SELECT));
            selectors.addAll(banners);
        }
    }

    boolean mayOpenBoot(Name event) {
        return stages.containsKey(event) || restarts.contains(event);
    }

    /** Ends the current boot if the event opens another, and says whether it did. */
    boolean openBootAt(Name event, boolean timed) {
        // A kernel that stamped its banner would stamp the next; without a stamp, a program is quoting it.
        boolean opens = opensBoot(event) && (timed || !timedBanners.contains(event));
        if (opens) {
            finish();
            if (++number > limits.of(Limit.BOOTS)) {
                throw limits.exceeded(Limit.BOOTS, log + " holds", "boots");
            }
        }
        if (timed && stages.containsKey(event)) {
            timedBanners.add(event);
        }
        return opens;
    }

    void noteNearMisses(Reading reading) {
        for (SoughtMarker.Near near : reading.nearly()) {
            if (!tallies.containsKey(near.event())) {
                nearMisses.consider(near, reading.message());
            }
        }
    }

    void add(Occurrence occurrence, long times) {
        printsFullWidth |= occurrence.fields().fullWidth();
        tallies.computeIfAbsent(occurrence.event(), event -> new TallyBuilder(limits.of(Limit.DISTINCT_VALUES)))
                .add(occurrence, times);
        listener.event(
                number,
                occurrence.event(),
                occurrence.spot(),
                occurrence.fields().settled(printsFullWidth));
    }

    void sawLine(Spot line) {
        if (!line.text().isEmpty() && (lastLine == null || line.index() > lastLine.index())) {
            lastLine = line;
        }
    }

    Boot soFar() {
        return boot(Map.of());
    }

    private Boot boot(Map<Name, Spot> nearest) {
        Map<Name, Tally> built = new HashMap<>();
        tallies.forEach((event, tally) -> built.put(event, tally.build(printsFullWidth)));
        return new Boot(log, number, Collections.unmodifiableMap(built), nearest, lastLine);
    }

    void finish() {
        listener.boot(boot(nearMisses.take()));
        timedBanners.clear();
        tallies.clear();
        printsFullWidth = false;
        lastLine = null;
    }

    private boolean opensBoot(Name event) {
        List<Name> banners = stages.get(event);
        if (banners == null) {
            return restarts.contains(event) && tallies.containsKey(event);
        }
        if (banners.stream().noneMatch(tallies::containsKey)) {
            // What came before is the tail of another boot, or only firmware.
            return selectors.stream().anyMatch(tallies::containsKey);
        }
        return banners.subList(banners.indexOf(event), banners.size()).stream().anyMatch(tallies::containsKey);
    }
}
