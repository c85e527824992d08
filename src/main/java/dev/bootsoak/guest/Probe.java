package dev.bootsoak.guest;

import dev.bootsoak.pack.TextFiles;

/** The sampler, which is a POSIX shell script. */
public final class Probe {
    private Probe() {}

    public static String script() {
        return TextFiles.resource(Probe.class, "probe.sh");
    }
}
