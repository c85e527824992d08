package dev.bootsoak.triage;

import dev.bootsoak.capture.LogException;
import dev.bootsoak.rules.Course;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Names the addresses of a backtrace, with whichever of two tools is installed. */
public final class Symbolizer {
    /** Each prints two lines for an address: its function, then its file and line. */
    private static final List<List<String>> TOOLS = List.of(
            List.of("addr2line", "--functions", "--demangle", "-e"),
            List.of("llvm-symbolizer", "--output-style=GNU", "--no-inlines", "-e"));

    private final Path elf;
    private final List<List<String>> installed = new ArrayList<>();
    private String problem = "";

    /**
     * Looks for the tools.
     *
     * @param searchPath as in the variable PATH
     */
    public Symbolizer(Path elf, String searchPath) {
        if (!Files.isRegularFile(elf) || !Files.isReadable(elf)) {
            throw new LogException("cannot read " + elf + ": it is not a readable file");
        }
        this.elf = elf;
        for (List<String> tool : TOOLS) {
            Arrays.stream(searchPath.split(File.pathSeparator))
                    .filter(folder -> !folder.isEmpty())
                    .map(folder -> Path.of(folder, tool.get(0)))
                    .filter(Files::isExecutable)
                    .findFirst()
                    .ifPresent(program -> installed.add(Stream.concat(
                                    Stream.of(program.toString()), tool.stream().skip(1))
                            .toList()));
        }
    }

    /** Why some addresses have no name, if a tool was missing or failed. */
    Optional<String> problem() {
        return Optional.of(problem).filter(text -> !text.isEmpty());
    }

    List<Course.Address> name(List<Course.Address> addresses) {
        if (addresses.isEmpty()) {
            return addresses;
        }
        String failure = "neither addr2line nor llvm-symbolizer is installed";
        // The host's addr2line cannot read every architecture, so the other tool gets a turn.
        for (List<String> tool : installed) {
            try {
                List<String> lines = run(tool, addresses);
                // llvm-symbolizer succeeds on any file, and then knows no address.
                if (lines.stream().allMatch(line -> line.startsWith("??")) && !isElf()) {
                    throw new IOException("not an ELF file");
                }
                return IntStream.range(0, addresses.size())
                        .mapToObj(i -> named(addresses.get(i), lines.get(2 * i), lines.get(2 * i + 1)))
                        .toList();
            } catch (IOException failed) {
                failure = Path.of(tool.get(0)).getFileName() + " cannot read " + elf;
            }
        }
        problem = "Addresses have no names, because " + failure + ".";
        return addresses;
    }

    private List<String> run(List<String> tool, List<Course.Address> addresses) throws IOException {
        List<String> command = new ArrayList<>(tool);
        command.add(elf.toAbsolutePath().toString());
        addresses.forEach(address -> command.add(address.hex()));
        ProcessBuilder builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.DISCARD);
        // Both tools would otherwise ask a server for debug information.
        builder.environment().remove("DEBUGINFOD_URLS");
        Process process = builder.start();
        process.getOutputStream().close();
        List<String> lines = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8)
                .lines()
                .toList();
        if (process.onExit().join().exitValue() != 0 || lines.size() != 2 * addresses.size()) {
            throw new IOException("unexpected output");
        }
        return lines;
    }

    private boolean isElf() throws IOException {
        try (InputStream in = Files.newInputStream(elf)) {
            return new String(in.readNBytes(4), StandardCharsets.US_ASCII).equals("\177ELF");
        }
    }

    private Course.Address named(Course.Address address, String function, String source) {
        String symbol = function.equals("??")
                ? "not in " + elf.getFileName()
                : function + (source.startsWith("??") ? "" : " at " + source);
        return new Course.Address(address.line(), address.value(), symbol);
    }
}
