package dev.bootsoak.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Runs the real scripts against stand-ins for Maven and Java. CI runs them against the real ones. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    Path folder;

    private final Map<String, String> environment = new HashMap<>();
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
        java("17.0.15");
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

    @ParameterizedTest
    @CsvSource({"1.8.0_402, 8", "11.0.2, 11"})
    void anOldJavaGetsOneLine(String version, int feature) throws Exception {
        java(version);

        assertThat(launch())
                .isEqualTo(new Invocation(
                        2,
                        "",
                        "bootsoak: needs Java 17 or later, and " + folder.resolve("bin/java") + " is Java " + feature
                                + "; set JAVA_HOME to a newer one\n"));
    }

    @Test
    void aMissingJavaGetsOneLine() throws Exception {
        Files.delete(folder.resolve("bin/java"));

        assertThat(launch())
                .isEqualTo(new Invocation(
                        2,
                        "",
                        "bootsoak: needs Java 17 or later, and cannot find " + folder.resolve("bin/java") + "\n"));
    }

    @Test
    void anUnpackedArchiveBuildsNothing() throws Exception {
        Files.delete(checkout.resolve("pom.xml"));
        Files.createFile(Files.createDirectory(checkout.resolve("lib")).resolve("bootsoak.jar"));

        assertThat(launch()).isEqualTo(new Invocation(3, "soak-report|a b.log|", ""));
    }

    @Test
    void aCacheThatCannotBeMadeIsDoneWithout() throws Exception {
        launch();
        environment.put("BOOTSOAK_CACHE", checkout.resolve("pom.xml/cache").toString());

        assertThat(launch()).isEqualTo(new Invocation(3, "soak-report|a b.log|", ""));
    }

    @Test
    void aJavaThatCannotStartIsNotAFailedBoot() throws Exception {
        launch();
        environment.put("BOOTSOAK_JAVA_OPTS", "-Xbad");

        assertThat(launch())
                .isEqualTo(new Invocation(2, "", "bootsoak: Java cannot start: Unrecognized option: -Xbad\n"));
    }

    /** It prints bootsoak's arguments, and noise when it is run for anything else. */
    private void java(String version) throws IOException {
        tool("java", """
                case "$*" in
                  -version) echo 'openjdk version "%s" 2025-04-15' >&2 ;;
                  *-Xbad*) echo 'Unrecognized option: -Xbad' >&2; exit 1 ;;
                --dry-run*) ;;
                *cli.Main*) until [ "$1" = dev.bootsoak.cli.Main ]; do shift; done; shift; printf '%%s|' "$@"; exit 3 ;;
                  *) echo noise; echo noise >&2 ;;
                esac""".formatted(version));
    }

    private void tool(String name, String body) throws IOException {
        Path tool = Files.writeString(folder.resolve("bin").resolve(name), "#!/bin/sh\n" + body + "\n");
        Files.setPosixFilePermissions(tool, PosixFilePermissions.fromString("rwx------"));
    }

    private Invocation launch() throws Exception {
        ProcessBuilder builder = new ProcessBuilder(link.toString(), "a b.log").directory(folder.toFile());
        builder.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
        builder.environment().put("JAVA_HOME", folder.toString());
        builder.environment().remove("BOOTSOAK_CACHE");
        builder.environment().putAll(environment);
        Process process = builder.start();
        String out = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), StandardCharsets.UTF_8);
        return new Invocation(process.waitFor(), out, err);
    }
}
