package dev.bootsoak.rules;

import dev.bootsoak.events.Boot;
import dev.bootsoak.pack.Dialect.EventRole;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which packs may judge a boot.
 *
 * @param forced whether they apply even to a boot that they do not recognise
 * @param forGrowth the pack to add when none of those that apply has a growth check
 */
public record PackChoice(
        List<Pack> packs, boolean forced, @Nullable Pack forGrowth) {

    /**
     * The packs for one boot.
     *
     * @param idle applied packs whose rules sit out, because the log is empty or a fragment with nothing of theirs
     * @param doubts why this choice cannot end in a pass
     */
    record Selection(List<Pack> applied, Set<String> idle, List<String> doubts) {
        List<Pack> active() {
            return applied.stream().filter(pack -> !idle.contains(pack.name())).toList();
        }
    }

    public List<Pack> loaded() {
        return Pack.withDependencies(
                Stream.concat(packs.stream(), Stream.ofNullable(forGrowth)).toList());
    }

    Selection select(Boot boot) {
        if (boot.lastLine() == null) {
            List<Pack> named = forced ? Pack.withIncludes(packs) : List.of();
            return new Selection(
                    named, named.stream().map(Pack::name).collect(Collectors.toSet()), List.of("the log is empty"));
        }
        List<Pack> chosen = new ArrayList<>(Pack.withDependencies(packs).stream()
                .filter(pack -> recognises(pack, boot) || (forced && isNamed(pack)))
                .toList());
        if (chosen.isEmpty()) {
            String doubt = "no pack recognises the log (tried " + names(packs) + "); name one with --pack";
            return new Selection(List.of(), Set.of(), List.of(doubt));
        }
        if (forGrowth != null
                && Pack.withIncludes(chosen).stream()
                        .allMatch(pack -> pack.growths().isEmpty())) {
            chosen.add(forGrowth);
        }
        List<Pack> applied = Pack.withIncludes(chosen);
        Set<String> idle = applied.stream().map(Pack::name).collect(Collectors.toCollection(HashSet::new));
        chosen.forEach(pack -> activate(pack, boot, idle));
        return new Selection(applied, Set.copyOf(idle), doubts(applied, idle, boot));
    }

    private boolean isNamed(Pack pack) {
        return packs.stream().anyMatch(named -> named.name().equals(pack.name()));
    }

    /** A fragment is not blamed for lacking what it never began, so it does not bring in what its pack includes. */
    private static void activate(Pack pack, Boot boot, Set<String> idle) {
        boolean fragment = !pack.dialect().events(EventRole.BANNER).isEmpty()
                && pack.dialect().events(EventRole.BANNER).stream().noneMatch(boot::has);
        if (idle.remove(pack.name()) && !fragment) {
            pack.includes().forEach(included -> activate(included, boot, idle));
        }
    }

    private List<String> doubts(List<Pack> applied, Set<String> idle, Boot boot) {
        List<Pack> strangers = applied.stream()
                .filter(pack -> forced && isNamed(pack) && isStranger(pack, boot))
                .toList();
        if (!strangers.isEmpty()) {
            return List.of("the log holds nothing that pack " + names(strangers) + " recognises");
        }
        List<Pack> unused =
                applied.stream().filter(pack -> idle.contains(pack.name())).toList();
        return unused.isEmpty()
                ? List.of()
                : List.of("the log is a fragment, with no banner and nothing for pack " + names(unused));
    }

    /** A pack that says nothing of how to recognise a boot takes any. */
    private static boolean isStranger(Pack pack, Boot boot) {
        List<Pack> family = Pack.withIncludes(List.of(pack));
        return family.stream().anyMatch(member -> signs(member).findAny().isPresent())
                && family.stream().noneMatch(member -> recognises(member, boot));
    }

    private static boolean recognises(Pack pack, Boot boot) {
        return signs(pack).anyMatch(boot::has);
    }

    /** Only these events, and whether the log is empty, decide a selection. */
    static Stream<Name> signs(Pack pack) {
        return Stream.of(EventRole.SELECT, EventRole.BANNER).flatMap(role -> pack.dialect().events(role).stream());
    }

    private static String names(List<Pack> packs) {
        return packs.stream().map(Pack::name).collect(Collectors.joining(", "));
    }
}
