package dev.bootsoak.pack.load;

import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.PackException;
import java.util.ArrayList;
import java.util.List;

/** Makes a pack of the patterns that {@code --used} and {@code --free} give. */
public final class LineCounters {
    private LineCounters() {}

    /** Gives no pack if there is no pattern. */
    public static List<Pack> pack(List<String> used, List<String> free) {
        used.forEach(pattern -> check("used", pattern));
        free.forEach(pattern -> check("free", pattern));
        return used.isEmpty() && free.isEmpty()
                ? List.of()
                : List.of(parse(tables("used", used) + tables("free", free)));
    }

    private static void check(String kind, String pattern) {
        try {
            parse(tables(kind, List.of(pattern)));
        } catch (PackException problem) {
            throw new PackException("--" + kind + " '" + pattern + "': " + problem.problem());
        }
    }

    /** It uses the soak's dialect, so that an echoed command or a line that another message cut gives no value. */
    private static Pack parse(String statements) {
        return new PackLoader(Integer.MAX_VALUE)
                .parse("the command line", "pack command-line\nuse " + PackLoader.DEFAULT_GROWTH + "\n" + statements);
    }

    /** A pattern with no {name} is named after its option, with a number from the second on. */
    private static String tables(String kind, List<String> patterns) {
        StringBuilder text = new StringBuilder();
        List<String> events = new ArrayList<>();
        for (String pattern : patterns) {
            events.add(events.isEmpty() ? kind : kind + "_" + (events.size() + 1));
            String quoted = pattern.replace("\\", "\\\\")
                    .replace("\"", "\\\"")
                    .replace("\n", "\\n")
                    .replace("\r", "\\r");
            text.append("event ")
                    .append(events.get(events.size() - 1))
                    .append(" = \"")
                    .append(quoted)
                    .append("\"\n");
        }
        return events.isEmpty()
                ? ""
                : text + "table " + kind + "-line {\nrows " + String.join(", ", events) + "\n}\n"
                        + (kind.equals("free") ? "counters free-line {\nfalls\n}\n" : "");
    }
}
