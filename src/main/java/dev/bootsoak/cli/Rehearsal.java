package dev.bootsoak.cli;

import dev.bootsoak.pack.load.BuiltInPacks;
import dev.bootsoak.read.CompiledPacks;
import dev.bootsoak.startup.Snapshot;
import java.io.IOException;
import java.util.Collections;
import java.util.regex.Pattern;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Unpacks the built-in packs and does the common jobs once, so that the launcher can have Java archive their classes. */
public final class Rehearsal {
    private static final int LIKE_BOOTS = 10;

    /** What a log holds decides which of these it needs, and loading a single one from the jar would slow the start. */
    private static final Pattern ALWAYS_ARCHIVED = Pattern.compile("(dev/bootsoak|com/google/re2j)/[^-]*\\.class");

    private Rehearsal() {}

    /** Takes a folder for its logs. */
    public static void main(String[] args) throws IOException, ClassNotFoundException {
        Snapshot.unpack(BuiltInPacks.class);
        Snapshot.unpack(CompiledPacks.class);
        loadClasses();
        Console silent = Console.silent();
        String low = args[0] + "/low.log";
        String high = args[0] + "/high.log";
        String red = args[0] + "/red.log";
        String samples = args[0] + "/samples.log";
        Main.run(silent, "synth", "--output", low);
        Main.run(silent, "synth", "--output", high, "--rounds", "12000");
        Main.run(silent, "synth", "--output", red, "--fault", "early-sample");
        Main.run(silent, "compare", low, high);
        Main.run(silent, "compare", low, high, red, "--format", "json");
        // Some shortcuts start only after several like boots.
        for (int seed = 1; seed <= LIKE_BOOTS; seed++) {
            Main.run(silent, "synth", "--output", args[0] + "/" + seed + ".log", "--noise", "4", "--seed", "" + seed);
        }
        Main.run(silent, "check", args[0]);
        Main.run(silent, "check", red, "--format", "gate");
        Main.run(silent, "triage", red);
        Main.run(silent, "soak-report", low, high);
        Main.run(silent, "synth", "--output", samples, "--series", "rising=leak:1", "--series", "level=fill:50");
        Main.run(silent, "leaks", samples);
        // This one exits, so it comes last.
        Main.main(new String[] {"check", low});
    }

    private static void loadClasses() throws IOException, ClassNotFoundException {
        try (ZipFile jar = new ZipFile(System.getProperty("java.class.path"))) {
            for (ZipEntry entry : Collections.list(jar.entries())) {
                if (ALWAYS_ARCHIVED.matcher(entry.getName()).matches()) {
                    String name = entry.getName().replace(".class", "").replace('/', '.');
                    Class.forName(name, false, Rehearsal.class.getClassLoader());
                }
            }
        }
    }
}
