package dev.bootsoak.pack;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The packs that read a log. It decides whose dialect each pack's events are read in, so that a pack which does not
 * recognise a log cannot change what the others make of it.
 *
 * @param loaded each after what it depends on
 * @param named those that the user asked for, which apply whether or not they recognise a boot
 * @param inUse the loaded packs that may apply in full. Only these decide where a boot begins
 */
public record PackSet(List<Pack> loaded, List<Pack> named, List<Pack> inUse) {
    public PackSet(List<Pack> loaded, List<Pack> named) {
        this(loaded, named, loaded);
    }

    /** The names of the packs that count from the first line: the named ones, what they include, and the loads they use. */
    public Set<String> pinned() {
        return pinned(named);
    }

    /**
     * The packs that may add forms and exceptions to the events of another.
     *
     * @param system the one that last showed itself in the log, if any
     */
    public List<Pack> extending(Pack pack, @Nullable Pack system) {
        Set<String> names = pinned();
        names.add(pack.name());
        names.addAll(names(Pack.withIncludes(Stream.ofNullable(system).toList())));
        return loaded.stream().filter(each -> names.contains(each.name())).toList();
    }

    /** The packs whose line roles apply. A system prints in its own way; a load prints through the system it runs on. */
    public List<Pack> dialectOf(Pack pack, @Nullable Pack system) {
        Set<String> own = pack.isSystem() ? names(Pack.withIncludes(List.of(pack))) : pinned(List.of(pack));
        Set<String> others = names(extending(pack, system));
        return loaded.stream()
                .filter(each -> own.contains(each.name())
                        || (others.contains(each.name()) && (!pack.isSystem() || includes(each, pack))))
                .toList();
    }

    /** The pack, and those that can name its events. */
    public List<Pack> dependingOn(Pack pack) {
        return loaded.stream()
                .filter(each -> names(Pack.withDependencies(List.of(each))).contains(pack.name()))
                .toList();
    }

    /** Whether a line that is nearly one of the pack's markers is worth noting: not if it is another system's. */
    public boolean isExpected(Pack pack, @Nullable Pack system) {
        return (!pack.isSystem() && !pack.dialect().signs().isEmpty())
                || pinned().contains(pack.name())
                || (system != null && includes(system, pack));
    }

    private static Set<String> pinned(List<Pack> packs) {
        Set<String> names = names(Pack.withIncludes(packs));
        names.addAll(names(Pack.withDependencies(packs).stream()
                .filter(pack -> !pack.isSystem())
                .toList()));
        return names;
    }

    private static boolean includes(Pack pack, Pack other) {
        return names(Pack.withIncludes(List.of(pack))).contains(other.name());
    }

    private static Set<String> names(List<Pack> packs) {
        return packs.stream().map(Pack::name).collect(Collectors.toCollection(HashSet::new));
    }
}
