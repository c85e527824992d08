package dev.bootsoak.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the real scripts against stand-ins for Maven and Java. CI runs them against the real ones. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    Path folder;

    private Path checkout;
    private Path link;

    @BeforeEach
    void layOutACheckout() throws IOException {
        checkout = folder.resolve("a checkout");
        for (String part : List.of("scripts", "grammar", "src/main", "../bin")) {
            Files.createDirectories(checkout.resolve(part).normalize());
        }
        Files.createFile(checkout.resolve("pom.xml"));
        for (String script : List.of("scripts/bootsoak", "scripts/soak-report")) {
            Files.copy(Path.of(script), checkout.resolve(script), StandardCopyOption.COPY_ATTRIBUTES);
        }
        link = Files.createSymbolicLink(folder.resolve("bin/link"), Path.of("../a checkout/scripts/soak-report"));
        tool("mvn", "echo built; touch '" + checkout + "/target/launcher/bootsoak.jar'");
        tool("java", "while [ \"$1\" != -jar ]; do shift; done; shift 2; printf '%s|' \"$@\"; exit 3");
    }

    @Test
    void buildsOnceThroughASymlinkAndKeepsStdoutClean() throws Exception {
        assertThat(launch())
                .isEqualTo(new Invocation(3, "soak-report|a b.log|", "bootsoak: building the jar\nbuilt\n"));
        assertThat(launch()).isEqualTo(new Invocation(3, "soak-report|a b.log|", ""));
    }

    @Test
    void buildsAgainWhenTheSourceIsNewer() throws Exception {
        launch();
        Files.setLastModifiedTime(checkout.resolve("target/launcher/current.jar"), FileTime.fromMillis(0));

        assertThat(launch().err()).contains("built");
    }

    @Test
    void aFailedBuildIsNotAFailedBoot() throws Exception {
        tool("mvn", "exit 1");

        assertThat(launch())
                .isEqualTo(new Invocation(2, "", "bootsoak: building the jar\nbootsoak: the build failed\n"));
    }

    private void tool(String name, String body) throws IOException {
        Path tool = Files.writeString(folder.resolve("bin").resolve(name), "#!/bin/sh\n" + body + "\n");
        Files.setPosixFilePermissions(tool, PosixFilePermissions.fromString("rwx------"));
    }

    private Invocation launch() throws Exception {
        ProcessBuilder builder = new ProcessBuilder(link.toString(), "a b.log").directory(folder.toFile());
        builder.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
        builder.environment().put("JAVA_HOME", folder.toString());
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Invocation(process.waitFor(), out, err);
    }
}
