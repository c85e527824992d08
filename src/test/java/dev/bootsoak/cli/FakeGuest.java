package dev.bootsoak.cli;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bootsoak.capture.LogSource;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Stands in for QEMU: a shell script that prints a soak's markers. Its arguments are the rounds, seed and log. */
record FakeGuest(Path folder) {
    static final String START = "echo FRAMES_AT_USERLAND_START=1000\n";
    static final String FINISH = finish("26");
    static final String PANIC = "echo 'Kernel panic - not syncing: planted'\n";

    /** Far longer than any test may take. */
    static final String IDLE = "sleep 600\n";

    static String finish(String lost) {
        return "echo STRESS_OK rounds=$1; echo FRAMES_AT_USERLAND_DONE=$((1000 - (" + lost + "))) cache_resident=0\n";
    }

    Path out() {
        return folder.resolve("the {runs}");
    }

    List<String> arguments(String options, String script) {
        List<String> arguments = new ArrayList<>(List.of("run", "--out", out().toString()));
        arguments.addAll(List.of(options.split(" ")));
        arguments.addAll(List.of("--", "sh", "-c", "cd \"$0\"\n" + script, folder.toString(), "{rounds}", "{seed}"));
        if (script.contains("$3")) {
            arguments.add("{log}");
        }
        return arguments;
    }

    Invocation run(String options, String script) {
        return Invocation.run(arguments(options, script).toArray());
    }

    List<Path> runs() throws IOException {
        try (Stream<Path> runs = Files.list(out())) {
            return runs.sorted().toList();
        }
    }

    Path firstLog() throws IOException {
        return runs().get(0).resolve("boot-001-rounds-120.log");
    }

    JsonNode firstReceipt() throws IOException {
        return new ObjectMapper().readTree(LogSource.receiptOf(firstLog()).toFile());
    }
}
