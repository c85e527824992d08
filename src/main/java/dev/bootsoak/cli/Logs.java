package dev.bootsoak.cli;

import dev.bootsoak.capture.LogSource;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.commons.io.FilenameUtils;

/** Turns LOG arguments into logs. */
final class Logs {
    static final String HELP = "A file, a folder, or - for standard input.";

    private static final String STDIN = "-";

    private Logs() {}

    static List<LogSource> named(List<String> arguments, Console console) {
        if (Collections.frequency(arguments, STDIN) > 1) {
            throw new UsageException("standard input can be read only once");
        }
        // An unset shell variable gives an empty name, which Java would take for the working folder.
        if (arguments.contains("")) {
            throw new UsageException("a log's name is empty");
        }
        // A shell's * also brings the files that a run leaves beside each log.
        Set<String> companions = arguments.stream()
                .flatMap(log -> Stream.of(log, FilenameUtils.removeExtension(log)))
                .flatMap(log -> Stream.of(log + LogSource.RECEIPT, log + LogSource.STDERR))
                .collect(Collectors.toSet());
        return console.progress()
                .watch(arguments.stream()
                        .filter(argument -> !companions.contains(argument))
                        .flatMap(argument -> named(argument, console).stream())
                        .toList());
    }

    private static List<LogSource> named(String argument, Console console) {
        return argument.equals(STDIN)
                ? List.of(new LogSource(STDIN, Path.of("/dev/stdin"), console::in))
                : LogSource.at(Path.of(argument));
    }
}
