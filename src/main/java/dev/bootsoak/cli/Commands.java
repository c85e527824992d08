package dev.bootsoak.cli;

import java.util.List;
import java.util.Optional;
import picocli.CommandLine;

/** The tree of commands. */
final class Commands {
    private static final List<String> NAMES = List.of(
            "check", "compare", "run", "triage", "events", "rules", "selftest", "synth", "coverage", "soak-report");

    private Commands() {}

    /** Starting picocli takes longer than judging a soak, and {@code check} or {@code compare} with only logs needs none. */
    static Optional<JudgingCommand> withoutOptions(Console console, String... args) {
        for (String arg : args) {
            if (arg.startsWith("-")) {
                return Optional.empty();
            }
        }
        JudgingCommand command = switch (args.length < 2 ? "" : args[0]) {
            case "check" -> new CheckCommand(console);
            case "compare" -> new CompareCommand(console);
            default -> null;
        };
        return command == null
                ? Optional.empty()
                : Optional.of(command.on(List.of(args).subList(1, args.length)));
    }

    /** People type {@code help compare} for {@code compare --help}. */
    static String[] withHelpAsOption(String... args) {
        if (args.length == 0 || !args[0].equals("help")) {
            return args;
        }
        if (args.length == 1) {
            return new String[] {"--help"};
        }
        return NAMES.contains(args[1]) ? new String[] {args[1], "--help"} : new String[] {args[1]};
    }

    /** Building a command takes picocli several milliseconds, so a command line that names one gets only that one. */
    static CommandLine forArguments(Console console, String... args) {
        // No option takes one of these types, and picocli would load them all.
        System.setProperty("picocli.converters.excludes", "java\\.(sql|time)\\..*");
        CommandLine root = new CommandLine(new RootCommand());
        for (String name : args.length > 0 && NAMES.contains(args[0]) ? List.of(args[0]) : NAMES) {
            root.addSubcommand(command(name, console));
        }
        return root;
    }

    private static CommandLine command(String name, Console console) {
        return switch (name) {
            case "check" -> new CommandLine(new CheckCommand(console));
            case "compare" -> new CommandLine(new CompareCommand(console));
            case "run" -> new CommandLine(new RunCommand(console)).setStopAtPositional(true);
            case "triage" -> new CommandLine(new TriageCommand(console));
            case "events" -> new CommandLine(new EventsCommand(console));
            case "rules" -> new CommandLine(new RulesCommand(console));
            case "selftest" -> new CommandLine(new SelfTestCommand(console));
            case "synth" -> SynthCommand.create(console);
            case "coverage" -> new CommandLine(new CoverageCommand(console));
            case "soak-report" -> new CommandLine(new SoakReportCommand(console));
            default -> throw new IllegalArgumentException(name);
        };
    }
}
