package dev.bootsoak.rules;

import dev.bootsoak.capture.Limit;
import dev.bootsoak.capture.Limits;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.PackLoader;
import dev.bootsoak.pack.Parameters;
import dev.bootsoak.pack.Rule;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** The packs, parameters and limits of a run. Loading them here reports a mistake before any log is read. */
public final class Setup {
    private final PackLoader loader;
    private final PackChoice choice;
    private final Options options;
    private final Limits limits;

    /**
     * Loads the packs.
     *
     * @param packs see {@link Options}
     */
    public Setup(List<String> packs, Map<String, String> parameters, Limits limits) {
        this.loader = new PackLoader((int) limits.of(Limit.PACK_NESTING));
        this.choice = packs.isEmpty()
                ? new PackChoice(loader.builtIn(), false, null)
                : new PackChoice(packs.stream().map(loader::load).toList(), true, null);
        this.options = new Options(packs, parameters);
        this.limits = limits;
    }

    public Options options() {
        return options;
    }

    public Setup with(Options other) {
        return other.equals(options) ? this : new Setup(other.packs(), other.parameters(), limits);
    }

    public synchronized String textOf(Pack pack) {
        return loader.textOf(pack);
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
        return Parameters.parse(options.parameters(), choice.loaded());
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
        return new Judge(withGrowth, Parameters.parse(options.parameters(), withGrowth.loaded()));
    }
}
