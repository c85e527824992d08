package dev.bootsoak.events;

import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Value;
import java.io.InputStream;
import java.util.List;
import java.util.Map;
import java.util.function.Function;

/** Reads logs into boots in one streaming pass, with the dialects of all the given packs. Thread-safe. */
public final class LogReader {
    /** How much of a log to parse. All three give the same verdicts. */
    public enum Depth {
        /** Only what the rules read. */
        RULES,
        /** Every event, one by one and with all its fields. */
        EVENTS,
        /** As {@link #RULES}, with no shortcut: the reference that the fast path is tested against. */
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
    private final KnownLines known;

    public LogReader(List<Pack> packs, Limits limits, Depth depth) {
        this.packs = Pack.withDependencies(packs);
        this.limits = limits;
        this.depth = depth;
        this.known = new KnownLines(depth == Depth.EVERY_LINE ? 0 : KnownLines.USUAL_CAPACITY);
        this.vocabulary = depth == Depth.RULES
                ? Precompiled.vocabularyOf(this.packs)
                : new VocabularyBuilder(this.packs, depth == Depth.EVENTS).build();
    }

    /** A look at the current boot of a log that is being read. It cuts open reports short, so it serves no verdict. */
    public interface Peek {
        /** If the log has fallen quiet, a cut message no longer waits for its rest. */
        Boot soFar(boolean quiet);
    }

    /** Gives the listener each boot as it ends. Even an empty log is one boot. */
    public void read(LogSource source, Listener listener) {
        scan(source, router(source.name(), listener));
    }

    /** Reads a log that is still being written. Its stream may peek whenever it is asked for more. */
    public void follow(String name, Function<Peek, InputStream> log, Listener listener) {
        LineRouter router = router(name, listener);
        scan(new LogSource(name, null, () -> log.apply(router::soFar)), router);
    }

    private LineRouter router(String name, Listener listener) {
        return new LineRouter(
                vocabulary,
                depth,
                new ValueReader(name, limits),
                known,
                new BootCollector(name, packs, limits, listener));
    }

    private void scan(LogSource source, LineRouter router) {
        LineScanner.scan(source, limits, router::accept);
        router.finish();
    }
}
