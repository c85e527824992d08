package dev.bootsoak.report;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.ObjectWriter;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Locale;

/** The Jackson settings that all JSON output shares. Output is ASCII, so no character in it acts on a terminal. */
final class Json {
    /** The version of every JSON format. Keys may be added within a version, and never change their meaning. */
    private static final int SCHEMA = 1;

    private static final ObjectMapper MAPPER = new ObjectMapper(JsonFactory.builder()
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build());

    private Json() {}

    static ObjectNode document() {
        return MAPPER.createObjectNode().put("schema", SCHEMA);
    }

    static String label(Enum<?> constant) {
        return constant.name().toLowerCase(Locale.ROOT);
    }

    static String line(ObjectNode document) {
        return write(MAPPER.writer(), document);
    }

    static String indented(ObjectNode document) {
        DefaultIndenter indenter = new DefaultIndenter("  ", "\n");
        Separators separators = Separators.createDefaultInstance()
                .withObjectFieldValueSpacing(Separators.Spacing.AFTER)
                .withArrayEmptySeparator("")
                .withObjectEmptySeparator("");
        return write(
                MAPPER.writer(new DefaultPrettyPrinter(separators)
                        .withObjectIndenter(indenter)
                        .withArrayIndenter(indenter)),
                document);
    }

    /** A GitHub runner takes "##[" for a command. It can stand only in a string, where an escape means the same. */
    private static String write(ObjectWriter writer, ObjectNode document) {
        try {
            return writer.writeValueAsString(document).replace("##[", "##\\u005b") + "\n";
        } catch (IOException problem) {
            throw new UncheckedIOException(problem);
        }
    }
}
