package dev.bootsoak.pack;

import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** The packs in the jar by name, as the build compiled them. */
public record BuiltInPacks(Map<String, Pack> byName) {
    private static final class Stored {
        static final BuiltInPacks PACKS = Snapshot.read(BuiltInPacks.class);
    }

    public static BuiltInPacks stored() {
        return Stored.PACKS;
    }

    /** Parses them from their text. */
    public static BuiltInPacks compile() {
        PackLoader loader = new PackLoader(Integer.MAX_VALUE, new BuiltInPacks(Map.of()));
        return new BuiltInPacks(PackLoader.BUILT_IN.stream().collect(Collectors.toMap(name -> name, loader::load)));
    }

    /** Those that are tried on a log when the user names none, each after what it depends on. */
    public List<Pack> inOrder() {
        return Pack.withDependencies(
                PackLoader.BUILT_IN.stream().map(byName::get).toList());
    }
}
