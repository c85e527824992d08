package dev.bootsoak.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.PrettyPrinter;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** The Jackson settings that all JSON output shares. Output is ASCII, so no character in it acts on a terminal. */
final class Json {
    /** The version of every JSON format. Keys may be added within a version, and never change their meaning. */
    private static final int SCHEMA = 1;

    /** Trees need no ObjectMapper, which takes longer to start than a soak takes to judge. */
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    private Json() {}

    static ObjectNode document() {
        return JsonNodeFactory.instance.objectNode().put("schema", SCHEMA);
    }

    static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    /** An estimate keeps six digits, and a whole number all of them. NaN is unknown. */
    static @Nullable BigDecimal number(@Nullable Double value) {
        if (value == null || !Double.isFinite(value)) {
            return null;
        }
        return value == Math.rint(value)
                ? new BigDecimal(value)
                : BigDecimal.valueOf(value).round(new MathContext(6)).stripTrailingZeros();
    }

    static String line(ObjectNode document) {
        return write(document, null);
    }

    static String indented(ObjectNode document) {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        return write(
                document,
                new DefaultPrettyPrinter(separators)
                        .withObjectIndenter(indenter)
                        .withArrayIndenter(indenter));
    }

    /** What a CI runner takes for a command can stand only in a string, where an escape means the same. */
    private static String write(ObjectNode document, @Nullable PrettyPrinter layout) {
        StringWriter text = new StringWriter();
        try (JsonParser tree = document.traverse();
                JsonGenerator out = FACTORY.createGenerator(text).setPrettyPrinter(layout)) {
            tree.nextToken();
            out.copyCurrentStructure(tree);
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
        return Printable.withoutCommands(text.toString(), "\\u005b") + "\n";
    }
}
