package dev.bootsoak.rules;

import dev.bootsoak.capture.Limit;
import dev.bootsoak.capture.Limits;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.PackLoader;
import dev.bootsoak.pack.Parameters;
import dev.bootsoak.pack.Rule;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The packs, parameters and limits of a run. Loading them here reports a mistake before any log is read. */
public final class Setup {
    private final PackLoader loader;
    private final PackChoice choice;
    private final Map<String, String> typedParameters;
    private final Limits limits;

    /**
     * Loads the packs.
     *
     * @param packs names or paths; if empty, the built-in packs, each applied where it recognises a boot
     */
    public Setup(List<String> packs, Map<String, String> parameters, Limits limits) {
        this.loader = new PackLoader((int) limits.of(Limit.PACK_NESTING));
        this.choice = packs.isEmpty()
                ? new PackChoice(loader.builtIn(), false, null)
                : new PackChoice(packs.stream().map(loader::load).toList(), true, null);
        this.typedParameters = new LinkedHashMap<>(parameters);
        this.limits = limits;
    }

    public Limits limits() {
        return limits;
    }

    /** The packs that were asked for, without what they include. */
    public PackChoice choice() {
        return choice;
    }

    public synchronized List<Path> packFiles() {
        return loader.files();
    }

    public List<Rule> rules() {
        return choice.loaded().stream().flatMap(pack -> pack.rules().stream()).toList();
    }

    public Parameters parameters() {
        return Parameters.parse(typedParameters, choice.loaded());
    }

    public Judge judgeForCheck() {
        return new Judge(choice, parameters());
    }

    public synchronized Judge judgeForCompare() {
        boolean hasGrowth = choice.forced()
                && Pack.withIncludes(choice.packs()).stream()
                        .anyMatch(pack -> !pack.growths().isEmpty());
        PackChoice withGrowth = new PackChoice(
                choice.packs(), choice.forced(), hasGrowth ? null : loader.load(PackLoader.DEFAULT_GROWTH));
        return new Judge(withGrowth, Parameters.parse(typedParameters, withGrowth.loaded()));
    }
}
