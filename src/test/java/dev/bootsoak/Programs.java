package dev.bootsoak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Optional;

/** Finds the programs that some tests need. */
public final class Programs {
    private Programs() {}

    /** Skips the test if the program is missing, unless the build was told that all are installed. */
    public static Path require(String name) {
        Optional<Path> program = Arrays.stream(System.getenv("PATH").split(File.pathSeparator))
                .map(folder -> Path.of(folder, name))
                .filter(Files::isExecutable)
                .findFirst();
        if (Boolean.getBoolean("bootsoak.requirePrograms")) {
            assertThat(program).as(name).isPresent();
        }
        assumeTrue(program.isPresent(), name + " is not installed");
        return program.get();
    }
}
