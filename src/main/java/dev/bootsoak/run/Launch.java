package dev.bootsoak.run;

import dev.bootsoak.capture.LogSource;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** One boot to run. Its rounds are null if the run has no round counts. */
record Launch(Path log, @Nullable Long rounds, long seed, Duration timeout) {
    Path stderr() {
        return Path.of(log + LogSource.STDERR);
    }

    String name() {
        return String.valueOf(log.getFileName());
    }
}
