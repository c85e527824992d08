package dev.bootsoak.read.fast;

import dev.bootsoak.pack.PackSet;
import dev.bootsoak.pack.load.BuiltInPacks;
import dev.bootsoak.read.CompiledPacks;
import java.util.List;

/** Prints the texts by which the prefilter finds the built-in packs' events, for scripts/benchmark to give to ripgrep. */
final class Literals {
    private Literals() {}

    public static void main(String[] arguments) {
        CompiledPacks.compile(new PackSet(BuiltInPacks.stored().inOrder(), List.of()))
                .shortcuts()
                .byPack()
                .values()
                .stream()
                .flatMap(pack -> pack.keywords().stream())
                .filter(keyword -> keyword.kind() == Keyword.Kind.EVENT)
                .map(Keyword::text)
                .distinct()
                .forEach(System.out::println);
    }
}
