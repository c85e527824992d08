package dev.bootsoak.cli;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.report.Report;
import java.nio.file.Path;
import java.util.function.BiFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The {@code --baseline} of the commands that judge a build. */
final class BaselineOption {
    @Option(
            names = "--baseline",
            paramLabel = "OLD",
            description = "Also fail if this build is worse than that one: its JSON report, or the folder of its logs.")
    private @Nullable Path old;

    Stream<Path> file() {
        return Stream.ofNullable(old);
    }

    /** Reads it now, so that a mistake shows before any boot. */
    Bootsoak addTo(Bootsoak bootsoak, BiFunction<Bootsoak, Path, Report> judge) {
        return old == null ? bootsoak : bootsoak.against(old, judge);
    }
}
