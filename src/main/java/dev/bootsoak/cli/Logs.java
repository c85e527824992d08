package dev.bootsoak.cli;

import dev.bootsoak.capture.LogSource;
import java.nio.file.Path;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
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
        Set<String> stems = new HashSet<>(arguments);
        arguments.forEach(log -> stems.add(FilenameUtils.removeExtension(log)));
        return console.progress()
                .watch(arguments.stream()
                        .filter(argument -> !isCompanion(argument, stems))
                        .flatMap(argument -> named(argument, console).stream())
                        .toList());
    }

    /** A shell's * also brings the files that a run leaves beside each log. */
    private static boolean isCompanion(String argument, Set<String> stems) {
        for (String suffix : List.of(LogSource.RECEIPT, LogSource.STDERR)) {
            if (argument.endsWith(suffix)
                    && stems.contains(argument.substring(0, argument.length() - suffix.length()))) {
                return true;
            }
        }
        return false;
    }

    private static List<LogSource> named(String argument, Console console) {
        return argument.equals(STDIN)
                ? List.of(new LogSource(STDIN, Path.of("/dev/stdin"), console::in))
                : LogSource.at(Path.of(argument));
    }
}
