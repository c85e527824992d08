package dev.bootsoak.cli;

import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Help;
import picocli.CommandLine.Help.Column;
import picocli.CommandLine.Help.TextTable;

/** The commands that answer one question, as {@code --help} lists them. */
record CommandGroup(String heading, List<String> commands) {
    private static final int NAME_COLUMN = 12;

    private static final List<CommandGroup> ALL = List.of(
            new CommandGroup("Is the boot sound?", List.of("check", "triage")),
            new CommandGroup("Is it a leak?", List.of("compare", "run")),
            new CommandGroup("Where is the leak?", List.of("hunt", "leaks", "probe")),
            new CommandGroup("Since when?", List.of("history")),
            new CommandGroup("Write and prove rules:", List.of("rules", "events", "selftest", "coverage", "synth")));

    static String list(Help root) {
        int width = root.commandSpec().usageMessage().width();
        StringBuilder text = new StringBuilder();
        for (CommandGroup group : ALL) {
            TextTable table = TextTable.forColumns(
                    root.colorScheme(),
                    new Column(NAME_COLUMN, 2, Column.Overflow.SPAN),
                    new Column(width - NAME_COLUMN, 0, Column.Overflow.WRAP));
            table.indentWrappedLines = 0;
            for (String name : group.commands) {
                Help command = Objects.requireNonNull(root.subcommands().get(name));
                table.addRowValues(
                        command.commandNamesText(", "),
                        root.colorScheme()
                                .text(command.commandSpec().usageMessage().description()[0]));
            }
            text.append(String.format("%n%s%n", group.heading)).append(table);
        }
        return text.toString();
    }
}
