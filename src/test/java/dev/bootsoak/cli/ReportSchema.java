package dev.bootsoak.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import java.io.File;
import java.io.IOException;
import java.util.List;

/** The published schema, closed to other keys, so that output cannot gain one that the schema lacks. */
final class ReportSchema {
    private ReportSchema() {}

    static List<String> violations(JsonNode report) throws IOException {
        JsonNode schema = new ObjectMapper().readTree(new File("docs/report.schema.json"));
        close(schema);
        return SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_2020_12)
                .getSchema(schema)
                .validate(report)
                .stream()
                .map(Object::toString)
                .toList();
    }

    private static void close(JsonNode node) {
        node.forEach(ReportSchema::close);
        if (node.has("required")) {
            ((ObjectNode) node).put("additionalProperties", false);
        }
    }
}
