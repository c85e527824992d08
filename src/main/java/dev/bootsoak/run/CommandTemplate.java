package dev.bootsoak.run;

import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The command that boots a guest, with its placeholders. */
public record CommandTemplate(List<String> arguments) {
    public static final String ROUNDS = "{rounds}";
    static final String SEED = "{seed}";
    static final String LOG = "{log}";

    private static final Pattern PLACEHOLDER = Pattern.compile("\\{(?:rounds|seed|log)}");

    public boolean uses(String placeholder) {
        return arguments.stream().anyMatch(argument -> argument.contains(placeholder));
    }

    /** One pass, so that braces in the log's path stay. The path is absolute, because a script may change folder. */
    List<String> fill(Launch launch) {
        Map<String, String> values = Map.of(
                ROUNDS,
                String.valueOf(launch.rounds()),
                SEED,
                Long.toString(launch.seed()),
                LOG,
                launch.log().toAbsolutePath().toString());
        return arguments.stream()
                .map(argument -> PLACEHOLDER
                        .matcher(argument)
                        .replaceAll(found -> Matcher.quoteReplacement(values.get(found.group()))))
                .toList();
    }
}
