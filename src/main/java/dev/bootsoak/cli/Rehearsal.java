package dev.bootsoak.cli;

/** Does the common jobs once, so that the launcher can have Java archive the classes that they load. */
public final class Rehearsal {
    private static final int LIKE_BOOTS = 10;

    private Rehearsal() {}

    /** Takes a folder for its logs. */
    public static void main(String[] args) {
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
}
