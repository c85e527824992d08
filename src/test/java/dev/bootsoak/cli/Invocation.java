package dev.bootsoak.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/** One run of the command line, inside the test's own process. */
record Invocation(int exit, String out, String err) {
    static Invocation run(Object... args) {
        return withInput("", args);
    }

    static Invocation withInput(String input, Object... args) {
        return run(input, false, args);
    }

    static Invocation onTerminal(Object... args) {
        return run("", true, args);
    }

    private static Invocation run(String input, boolean colour, Object[] args) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        StringWriter err = new StringWriter();
        Console console = new Console(
                new ByteArrayInputStream(input.getBytes(StandardCharsets.UTF_8)),
                out,
                new PrintWriter(err, true),
                colour,
                ProgressLine.none());
        int exit = Main.run(console, Arrays.stream(args).map(Object::toString).toArray(String[]::new));
        return new Invocation(exit, out.toString(StandardCharsets.UTF_8), err.toString());
    }

    /** A report must also fit its schema. */
    JsonNode json() throws IOException {
        JsonNode json = new ObjectMapper().readTree(out);
        if (json.has("comparisons")) {
            assertThat(ReportSchema.violations(json)).isEmpty();
        }
        return json;
    }

    static String synth(String options) {
        return run((Object[]) ("synth " + options).split(" ")).out();
    }
}
