package dev.bootsoak.pack.load;

import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.Param;
import dev.bootsoak.pack.Suggestions;
import dev.bootsoak.pack.Type;
import dev.bootsoak.pack.Value;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The user's values for parameters, which win over those of any pack. */
public record Parameters(Map<Name, Value> chosen) {
    public static final Parameters NONE = new Parameters(Map.of());

    /**
     * Reads {@code --set} values.
     *
     * @param typed by {@code name}, which sets it in every pack that has it, or by {@code pack.name}
     */
    public static Parameters parse(Map<String, String> typed, List<Pack> loaded) {
        List<Param> all =
                loaded.stream().flatMap(pack -> pack.params().stream()).toList();
        Map<Name, Value> chosen = new HashMap<>();
        typed.forEach((name, text) -> {
            List<Param> named = all.stream()
                    .filter(param -> param.name().local().equals(name)
                            || param.name().toString().equals(name))
                    .toList();
            if (named.isEmpty()) {
                throw unknown(name, all);
            }
            named.forEach(param -> chosen.put(param.name(), value(param, text.strip())));
        });
        return new Parameters(Map.copyOf(chosen));
    }

    /** Every parameter's value: the user's, else that of the last applied pack to set it, else its default. */
    public Map<Name, Value> resolve(List<Pack> loaded, List<Pack> applied) {
        Map<Name, Value> values = new HashMap<>();
        loaded.forEach(pack -> pack.params().forEach(param -> values.put(param.name(), param.initial())));
        applied.forEach(pack -> values.putAll(pack.settings()));
        values.putAll(chosen);
        return values;
    }

    private static PackException unknown(String name, List<Param> all) {
        List<String> names =
                all.stream().map(param -> param.name().local()).distinct().toList();
        String suggestion = Suggestions.didYouMean(name, names);
        String known = names.isEmpty()
                ? "; the packs in use have none"
                : "; the packs in use have " + String.join(", ", names);
        return new PackException("unknown parameter '" + name + "'" + (suggestion.isEmpty() ? known : suggestion));
    }

    private static Value value(Param param, String text) {
        Optional<? extends Value> value = switch (param.type()) {
            case NUMBER -> Value.Num.parse(text);
            case TEXT -> Optional.of(new Value.Text(text));
            case CONDITION ->
                text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false")
                        ? Optional.of(Value.Bool.of(Boolean.parseBoolean(text)))
                        : Optional.empty();
            case NUMBERS, TEXTS -> list(param.type(), text);
        };
        String subject = "parameter '" + param.name().local() + "' ";
        if (value.isEmpty()) {
            throw new PackException(subject + "takes " + param.type() + ", not '" + text + "'");
        }
        if (isNegative(value.get()) && !isNegative(param.initial())) {
            throw new PackException(subject + "cannot be negative");
        }
        return value.get();
    }

    private static Optional<Value> list(Type type, String text) {
        List<String> words =
                Arrays.stream(text.split(",", -1)).map(String::strip).toList();
        List<Value> items = words.stream()
                .<Value>flatMap(word ->
                        (type == Type.TEXTS ? Optional.of(new Value.Text(word)) : Value.Num.parse(word)).stream())
                .toList();
        return items.size() == words.size() ? Optional.of(new Value.Items(items)) : Optional.empty();
    }

    private static boolean isNegative(Value value) {
        return value instanceof Value.Num number && number.exact().signum() < 0;
    }
}
