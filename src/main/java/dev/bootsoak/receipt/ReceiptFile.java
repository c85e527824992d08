package dev.bootsoak.receipt;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.StreamReadFeature;
import com.fasterxml.jackson.core.json.JsonWriteFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonMappingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.MapperFeature;
import com.fasterxml.jackson.databind.PropertyNamingStrategies;
import com.fasterxml.jackson.databind.SerializationFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.pack.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Objects;
import java.util.stream.Collectors;

/** Reads and writes the receipt that lies beside a log. */
public final class ReceiptFile {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
            .enable(JsonWriteFeature.ESCAPE_NON_ASCII)
            .enable(SerializationFeature.INDENT_OUTPUT, SerializationFeature.WRITE_ENUMS_USING_TO_STRING)
            .enable(
                    DeserializationFeature.READ_ENUMS_USING_TO_STRING,
                    DeserializationFeature.FAIL_ON_NUMBERS_FOR_ENUMS,
                    DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES,
                    DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .disable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES, DeserializationFeature.ACCEPT_FLOAT_AS_INT)
            .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
            .build();

    private ReceiptFile() {}

    /** Replaces the receipt in one step, so that no reader sees half of it. */
    public static void write(Path log, Receipt receipt) throws IOException {
        Path file = LogSource.receiptOf(log);
        Path draft = file.resolveSibling("." + file.getFileName());
        Files.writeString(draft, MAPPER.writeValueAsString(receipt) + "\n");
        Files.move(draft, file, StandardCopyOption.ATOMIC_MOVE);
    }

    /** The exception's message says what is wrong with the file. */
    public static Receipt read(Path log) throws IOException {
        try {
            JsonNode json = MAPPER.readTree(TextFiles.readSmall(() -> Files.newInputStream(LogSource.receiptOf(log))));
            JsonNode schema = json.path("schema");
            if (!schema.isInt() || schema.asInt() != Receipt.SCHEMA) {
                throw new IOException(
                        schema.isInt()
                                ? "it has schema " + schema + ", and this bootsoak reads schema " + Receipt.SCHEMA
                                : "it has no schema number");
            }
            return MAPPER.treeToValue(json, Receipt.class);
        } catch (JsonMappingException problem) {
            String key = problem.getPath().stream()
                    .map(JsonMappingException.Reference::getFieldName)
                    .filter(Objects::nonNull)
                    .collect(Collectors.joining("."));
            throw new IOException((key.isEmpty() ? "a value" : "'" + key + "'") + " is missing or malformed", problem);
        } catch (JsonProcessingException problem) {
            throw new IOException("it is not valid JSON", problem);
        }
    }
}
