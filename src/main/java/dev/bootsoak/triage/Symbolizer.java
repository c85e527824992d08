package dev.bootsoak.triage;

import dev.bootsoak.capture.LogException;
import dev.bootsoak.rules.Course;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Names the addresses of a backtrace with {@code addr2line}, or with a program that takes its options. */
public final class Symbolizer {
    public static final String DEFAULT_PROGRAM = "addr2line";

    private final Path elf;
    private final String searchPath;
    private final String program;
    private @Nullable String problem;

    /** The search path is as in the variable PATH. */
    public Symbolizer(Path elf, String searchPath) {
        this(elf, searchPath, DEFAULT_PROGRAM);
    }

    public Symbolizer(Path elf, String searchPath, String program) {
        if (!Files.isRegularFile(elf) || !Files.isReadable(elf)) {
            throw new LogException("cannot read " + elf + ": it is not a readable file");
        }
        this.elf = elf;
        this.searchPath = searchPath;
        this.program = program;
    }

    /** Why some addresses have no name, if the program was missing or failed. */
    Optional<String> problem() {
        return Optional.ofNullable(problem);
    }

    List<Course.Address> name(List<Course.Address> addresses) {
        try {
            List<String> lines = addresses.isEmpty() ? List.of() : run(addresses);
            return IntStream.range(0, addresses.size())
                    .mapToObj(i -> named(addresses.get(i), lines.get(2 * i), lines.get(2 * i + 1)))
                    .toList();
        } catch (IOException failed) {
            problem = "Addresses have no names, because " + program + " is not installed or cannot read " + elf
                    + ". For another architecture, try --addr2line llvm-addr2line.";
            return addresses;
        }
    }

    /** Gives two lines for each address: its function, then its file and line. */
    private List<String> run(List<Course.Address> addresses) throws IOException {
        // Without DEBUGINFOD_URLS, the program asks no server for debug information.
        List<String> command = new ArrayList<>(List.of(
                "env",
                "DEBUGINFOD_URLS=",
                "PATH=" + searchPath,
                program,
                "-f",
                "-C",
                "-e",
                elf.toAbsolutePath().toString()));
        addresses.forEach(address -> command.add(address.hex()));
        Process process = new ProcessBuilder(command)
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        List<String> lines = process.inputReader(StandardCharsets.UTF_8).lines().toList();
        if (process.onExit().join().exitValue() != 0 || lines.size() != 2 * addresses.size()) {
            throw new IOException("unexpected output");
        }
        return lines;
    }

    private Course.Address named(Course.Address address, String function, String source) {
        String symbol = function.equals("??")
                ? "not in " + elf.getFileName()
                : function + (source.startsWith("??") ? "" : " at " + source);
        return new Course.Address(address.line(), address.value(), symbol);
    }
}
