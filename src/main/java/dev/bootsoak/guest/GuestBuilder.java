package dev.bootsoak.guest;

import dev.bootsoak.pack.TextFiles;
import dev.bootsoak.run.RunException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;

/** Lays out the files of a guest in the way that its init expects. */
final class GuestBuilder {
    private static final String OWN = "/bootsoak/";

    private final Programs programs;
    private final Path busybox;
    private final Set<String> applets;
    private final Initramfs files = new Initramfs();
    private final Set<Path> programFolders = new LinkedHashSet<>();
    private final Set<Path> libraryFolders = new LinkedHashSet<>();

    GuestBuilder(Programs programs, Path busybox) throws IOException {
        if (Programs.elf(busybox).filter(elf -> elf.getInterpreter() == null).isEmpty()) {
            throw new RunException(busybox + " is not a static BusyBox; on Debian, install busybox-static");
        }
        this.programs = programs;
        this.busybox = busybox;
        this.applets = applets(busybox);
    }

    /** A BusyBox for another architecture cannot say, and then every command is left to the guest. */
    private static Set<String> applets(Path busybox) {
        try {
            return new ProcessBuilder(busybox.toAbsolutePath().toString(), "--list")
                    .redirectErrorStream(true)
                    .start()
                    .inputReader(StandardCharsets.UTF_8)
                    .lines()
                    .collect(Collectors.toSet());
        } catch (IOException foreign) {
            return Set.of();
        }
    }

    Initramfs build(Load load) throws IOException {
        files.addText("/init", TextFiles.resource(GuestBuilder.class, "init.sh"));
        files.addText(OWN + "probe", Probe.script());
        files.addFile(Path.of(OWN + "busybox"), busybox);
        for (int i = 0; i < load.modules().size(); i++) {
            Load.Module module = load.modules().get(i);
            add(module.file());
            files.addText(
                    numbered("modules", i) + "/file", absolute(module.file()).toString());
            files.addText(numbered("modules", i) + "/arguments", module.arguments());
        }
        for (Path file : load.files()) {
            addNamed(file);
        }
        for (int i = 0; i < load.command().size(); i++) {
            files.addText(
                    numbered("command", i),
                    i == 0
                            ? program(load.command().get(0), load.files())
                            : load.command().get(i));
        }
        if (load.setup() != null) {
            files.addText(OWN + "setup", load.setup());
        }
        files.addText(OWN + "folder", absolute(Path.of("")).toString());
        files.addText(
                OWN + "path",
                programFolders.stream().map(folder -> ":" + folder).collect(Collectors.joining()));
        files.addText(
                OWN + "libraries", libraryFolders.stream().map(Path::toString).collect(Collectors.joining(":")));
        return files;
    }

    /** The guest's shell lists files in the order of their names. */
    private static String numbered(String folder, int index) {
        return String.format(Locale.ROOT, "%s%s/%06d", OWN, folder, index);
    }

    /** A program that the user added wins over BusyBox's, and that over the host's. */
    private String program(String name, List<Path> added) throws IOException {
        Optional<Path> program = added.stream()
                .filter(file -> String.valueOf(file.getFileName()).equals(name) && Files.isRegularFile(file))
                .findFirst();
        if (program.isEmpty() && !name.contains("/") && (applets.isEmpty() || applets.contains(name))) {
            return name;
        }
        Path file = program.or(() -> programs.find(name))
                .orElseThrow(() -> new RunException("cannot find the program '" + name
                        + "' here or in BusyBox; for shell text, write -- sh -c 'TEXT'"));
        add(file);
        return absolute(file).toString();
    }

    private void addNamed(Path named) throws IOException {
        Path path = Files.exists(named)
                ? named
                : programs.find(named.toString())
                        .orElseThrow(
                                () -> new RunException("cannot add " + named + ": no such file, folder or program"));
        try (Stream<Path> tree = Files.walk(path, FileVisitOption.FOLLOW_LINKS)) {
            for (Path file : tree.toList()) {
                if (Files.isDirectory(file)) {
                    files.addFolder(absolute(file));
                } else if (Files.isRegularFile(file)) {
                    add(file);
                }
            }
        } catch (UncheckedIOException problem) {
            throw Objects.requireNonNull(problem.getCause());
        }
        if (Files.isRegularFile(path) && Files.isExecutable(path)) {
            programFolders.add(absolute(path).getParent());
        }
    }

    /** Adds a file with the libraries or the interpreter that it needs. */
    private void add(Path file) throws IOException {
        if (!files.addFile(absolute(file), file)) {
            return;
        }
        for (Path needed : programs.needs(file)) {
            libraryFolders.add(absolute(needed).getParent());
            add(needed);
        }
        String[] interpreter = StringUtils.split(
                Files.isExecutable(file) ? Programs.interpreter(file).orElse("") : "");
        if (interpreter.length > 0 && !interpreter[0].equals("/bin/sh")) {
            addNamed(Path.of(interpreter[0]));
            if (interpreter[0].endsWith("/env") && interpreter.length > 1 && !applets.contains(interpreter[1])) {
                addNamed(Path.of(interpreter[1]));
            }
        }
    }

    private static Path absolute(Path path) {
        return path.toAbsolutePath().normalize();
    }
}
