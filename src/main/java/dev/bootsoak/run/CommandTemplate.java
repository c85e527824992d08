package dev.bootsoak.run;

import dev.bootsoak.receipt.Receipt;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The command that boots a guest, and the lines to type into it, with their placeholders. */
public record CommandTemplate(List<String> arguments, List<Receipt.Typed> typed) {
    public static final String ROUNDS = "{rounds}";
    static final String SEED = "{seed}";
    public static final String LOG = "{log}";

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(?:rounds|seed|log)}");

    public boolean uses(String placeholder) {
        return Stream.concat(arguments.stream(), typed.stream().map(Receipt.Typed::text))
                .anyMatch(text -> text.contains(placeholder));
    }

    CommandTemplate fill(Launch launch) {
        return new CommandTemplate(
                arguments.stream().map(argument -> fill(argument, launch)).toList(),
                typed.stream()
                        .map(line -> new Receipt.Typed(line.prompt(), fill(line.text(), launch)))
                        .toList());
    }

    /** One pass, so that braces in the log's path stay. The path is absolute, because a script may change folder. */
    private static String fill(String text, Launch launch) {
        Map<String, String> values = Map.of(
                ROUNDS,
                Objects.toString(launch.rounds(), "auto"),
                SEED,
                Long.toString(launch.seed()),
                LOG,
                launch.log().toAbsolutePath().toString());
        return PLACEHOLDER.matcher(text).replaceAll(found -> Matcher.quoteReplacement(values.get(found.group())));
    }
}
