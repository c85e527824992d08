package dev.bootsoak.pack;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The part of a pack that describes samples. */
public record Sampling(List<Markers> markers, List<Table> tables, List<CounterRules> counters) {
    /** An event that every pack can name. A boot has it if the command judges its samples. */
    public static final Name JUDGED = new Name("", "samples");

    public static final Event JUDGED_EVENT = new Event(JUDGED, Map.of(), List.of(), List.of());

    /** The events between which a marked sample lies. */
    public record Markers(Name begin, Name end) {}

    public static Sampling of(List<Pack> packs) {
        List<Markers> markers = new ArrayList<>();
        List<Table> tables = new ArrayList<>();
        List<CounterRules> counters = new ArrayList<>();
        for (Pack pack : packs) {
            markers.addAll(pack.sampling().markers);
            tables.addAll(pack.sampling().tables);
            counters.addAll(pack.sampling().counters);
        }
        return new Sampling(markers, tables, counters);
    }
}
