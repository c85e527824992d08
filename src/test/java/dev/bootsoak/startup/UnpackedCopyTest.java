package dev.bootsoak.startup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.Arrays;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class UnpackedCopyTest {
    private static final byte[] PACKS = {1, 2, 3, 4, 5};

    private Path file;
    private Path jar;
    private UnpackedCopy copy;

    @BeforeEach
    void unpack(@TempDir Path folder) throws IOException {
        file = folder.resolve("packs");
        jar = Files.writeString(folder.resolve("bootsoak.jar"), "jar");
        copy = new UnpackedCopy(file.toFile(), jar.toFile());
        copy.write(PACKS);
        assertThat(copy.read()).startsWith(PACKS);
    }

    @Test
    void oneWithAWrongByteOrCutAnywhereIsRefused() throws IOException {
        byte[] whole = Files.readAllBytes(file);
        for (int at = 0; at < whole.length; at++) {
            byte[] damaged = whole.clone();
            damaged[at] ^= 1;

            Files.write(file, damaged);
            assertThat(copy.read()).as("wrong at " + at).isNull();
            Files.write(file, Arrays.copyOf(whole, at));
            assertThat(copy.read()).as("cut at " + at).isNull();
        }
    }

    @Test
    void soIsOneOfAnotherJar() throws IOException {
        Files.setLastModifiedTime(jar, FileTime.fromMillis(0));

        assertThat(copy.read()).isNull();
    }
}
