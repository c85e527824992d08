package dev.bootsoak.events;

import dev.bootsoak.pack.BuiltInPacks;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Snapshot;
import dev.bootsoak.pack.SnapshotWriter;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;

/** Compiles the built-in packs and their vocabulary during the build, so that no run has to. */
public final class Precompiled {
    private static final class Stored {
        static final Vocabulary VOCABULARY = Snapshot.read(Vocabulary.class);
    }

    private Precompiled() {}

    /** The build calls this with the folder of compiled classes. */
    public static void main(String[] args) throws IOException {
        BuiltInPacks packs = BuiltInPacks.compile();
        SnapshotWriter.write(packs, Path.of(args[0]));
        SnapshotWriter.write(new VocabularyBuilder(packs.inOrder(), false).build(), Path.of(args[0]));
    }

    /** The vocabulary for what rules read. It is the stored one if these are the very packs that it was made from. */
    static Vocabulary vocabularyOf(List<Pack> packs) {
        return areBuiltIn(packs) ? Stored.VOCABULARY : new VocabularyBuilder(packs, false).build();
    }

    @SuppressWarnings("ReferenceEquality") // Comparing whole packs would take longer than compiling them.
    private static boolean areBuiltIn(List<Pack> packs) {
        List<Pack> builtIn = BuiltInPacks.stored().inOrder();
        return packs.size() == builtIn.size()
                && IntStream.range(0, packs.size()).allMatch(i -> packs.get(i) == builtIn.get(i));
    }
}
