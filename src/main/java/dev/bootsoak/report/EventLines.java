package dev.bootsoak.report;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Value;
import dev.bootsoak.read.syntax.Position;
import java.util.Map;
import java.util.stream.Collectors;

/** One line of the {@code events} listing. */
public record EventLines(String log) {

    public String json(int boot, Name event, Position position, Map<String, Value> fields) {
        ObjectNode json = Json.document()
                .put("log", log)
                .put("boot", boot)
                .put("line", position.line())
                .put("pack", event.pack())
                .put("event", event.local());
        ObjectNode values = json.putObject("fields");
        fields.forEach((name, value) -> {
            if (value instanceof Value.Num number) {
                values.put(name, number.decimal());
            } else if (value instanceof Value.Unknown unknown) {
                values.putNull(name);
                json.withObjectProperty("unknown").put(name, unknown.why());
            } else {
                values.put(name, value.show());
            }
        });
        return Json.line(json.put("text", position.text()));
    }

    public String text(Name event, Position position, Map<String, Value> fields) {
        String values = fields.entrySet().stream()
                .map(field -> " " + field.getKey() + "=" + show(field.getValue()))
                .collect(Collectors.joining());
        return Printable.of(log + ":" + position.line() + ": " + event + values) + "\n";
    }

    private static String show(Value value) {
        return value instanceof Value.Unknown unknown ? "unknown (" + unknown.why() + ")" : value.show();
    }
}
