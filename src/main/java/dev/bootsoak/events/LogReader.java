package dev.bootsoak.events;

import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Value;
import java.util.List;
import java.util.Map;

/** Reads logs into boots in one streaming pass, with the dialects of all the given packs. Thread-safe. */
public final class LogReader {
    /** How much of a log to parse. All three give the same verdicts. */
    public enum Depth {
        /** Only what the rules read. */
        RULES,
        /** Every event, one by one and with all its fields. */
        EVENTS,
        /** As {@link #RULES}, with no prefilter: the reference that the fast path is tested against. */
        EVERY_LINE
    }

    public interface Listener {
        void boot(Boot boot);

        /** Called for every occurrence, at depth {@link Depth#EVENTS}. */
        default void event(int boot, Name event, Spot spot, Map<String, Value> fields) {}
    }

    private final List<Pack> packs;
    private final Limits limits;
    private final Depth depth;
    private final Vocabulary vocabulary;

    public LogReader(List<Pack> packs, Limits limits, Depth depth) {
        this.packs = Pack.withDependencies(packs);
        this.limits = limits;
        this.depth = depth;
        this.vocabulary = new Vocabulary(this.packs, depth == Depth.EVENTS);
    }

    /** Gives the listener each boot as it ends. Even an empty log is one boot. */
    public void read(LogSource source, Listener listener) {
        LineRouter router = new LineRouter(
                vocabulary,
                depth,
                new ValueReader(source.name(), limits),
                new BootCollector(source.name(), packs, new NearMisses(vocabulary.sought()), limits, listener));
        LineScanner.scan(source, limits, router::accept);
        router.finish();
    }
}
