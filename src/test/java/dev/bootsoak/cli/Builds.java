package dev.bootsoak.cli;

import dev.bootsoak.SampleLog;
import dev.bootsoak.leaks.SampledLog;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntToLongFunction;

/** Writes the logs and the saved report of made-up builds. */
record Builds(Path folder) {
    static final String PANIC = "Kernel panic - not syncing: planted\n";

    /** A folder with boots at 120 and 12000 rounds. */
    Path logs(String name, int low, int high, String lastWords) throws IOException {
        Path logs = Files.createDirectories(folder.resolve(name));
        Files.writeString(logs.resolve("low.log"), SampleLog.typed(120, low));
        Files.writeString(logs.resolve("high.log"), SampleLog.typed(12000, high) + lastWords);
        return logs;
    }

    Path report(String name, int low, int high, String lastWords) throws IOException {
        Path report = folder.resolve(name + ".json");
        Invocation.run(
                "compare", logs(name, low, high, lastWords), "--label", "commit=c-" + name, "--also", "json=" + report);
        return report;
    }

    Path samples(String name, IntToLongFunction objects) throws IOException {
        Path logs = Files.createDirectories(folder.resolve(name));
        Files.writeString(
                logs.resolve("boot.log"),
                new SampledLog().cache("ring", objects).cache("flat", i -> 7).marked(13));
        return logs;
    }
}
