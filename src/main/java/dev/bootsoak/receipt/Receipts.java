package dev.bootsoak.receipt;

import dev.bootsoak.capture.Limit;
import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LogException;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.rules.Options;
import dev.bootsoak.rules.Setup;
import dev.bootsoak.triage.KnownIssue;
import dev.bootsoak.triage.KnownIssuesFile;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The receipts of the logs that are judged together. */
public final class Receipts {
    private final List<LogSource> logs;
    private final Map<String, Verification> byLog = new LinkedHashMap<>();

    public Receipts(List<LogSource> logs) {
        this.logs = logs;
        logs.forEach(log -> Verification.of(log).ifPresent(found -> byLog.put(log.name(), found)));
    }

    public List<Verification> all() {
        return List.copyOf(byLog.values());
    }

    /** The given set-up over the options of the run, so that a folder gets its verdict again. */
    public Setup complete(Setup given) {
        if (byLog.isEmpty()) {
            return given;
        }
        List<Options> wanted = logs.stream()
                .filter(log -> !(byLog.get(log.name()) instanceof Verification.Unverified))
                .map(log -> byLog.get(log.name()) instanceof Verification.Verified verified
                        ? given.options().over(verified.receipt().options())
                        : given.options())
                .distinct()
                .toList();
        if (wanted.size() > 1) {
            throw new LogException("these logs were run with different options ("
                    + wanted.get(0).show() + ", and " + wanted.get(1).show()
                    + "); judge each run alone, or give those options yourself");
        }
        try {
            Limits limits = given.limits();
            for (Map.Entry<String, Long> limit :
                    shared(Receipt::limits, Map.<String, Long>of()).entrySet()) {
                Limit named = Limit.named(limit.getKey());
                limits = given.limits().changed().containsKey(named) ? limits : limits.with(named, limit.getValue());
            }
            Options options = wanted.isEmpty() ? given.options() : wanted.get(0);
            return limits.equals(given.limits()) ? given.with(options) : new Setup(options, limits);
        } catch (PackException problem) {
            throw new PackException(problem.getMessage() + " (the receipts name this pack; give another with --pack)");
        }
    }

    /** The known issues of the run, if every log is of a run that had these. */
    public List<KnownIssue> knownIssues() {
        return KnownIssuesFile.numbered(shared(Receipt::knownIssues, List.of()));
    }

    public Map<String, String> labels() {
        return shared(Receipt::labels, Map.of());
    }

    private <T> T shared(Function<Receipt, T> part, T otherwise) {
        if (byLog.isEmpty()) {
            return otherwise;
        }
        List<T> all = logs.stream()
                .map(log -> byLog.get(log.name()) instanceof Verification.Verified verified
                        ? part.apply(verified.receipt())
                        : otherwise)
                .distinct()
                .toList();
        return all.size() == 1 ? all.get(0) : otherwise;
    }

    /** What a reader must know to trust that this is the run's own verdict. */
    public List<String> notes(Setup given, Setup used, List<Pack> packs) {
        if (byLog.isEmpty()) {
            return List.of();
        }
        List<String> notes = new ArrayList<>();
        if (!used.options().equals(given.options())) {
            notes.add(
                    "Judged with the options in the receipts: " + used.options().show() + ".");
        }
        Map<String, String> today = Sha256.of(used, packs);
        byLog.values().stream()
                .flatMap(each -> each instanceof Verification.Verified verified
                        ? verified.receipt().packs().entrySet().stream()
                        : Stream.of())
                .filter(then -> today.containsKey(then.getKey()) && !today.containsValue(then.getValue()))
                .map(then -> "Pack " + then.getKey() + " has changed since the run.")
                .distinct()
                .forEach(notes::add);
        return notes;
    }

    public @Nullable Verification of(LogSource log) {
        return byLog.get(log.name());
    }
}
