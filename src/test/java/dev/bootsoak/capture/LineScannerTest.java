package dev.bootsoak.capture;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class LineScannerTest {
    @Test
    void aScanWithinAScanLeavesItsLinesAlone() {
        List<String> lines = new ArrayList<>();
        scan("earlier\n", raw -> {});

        scan("one\ntwo\n", raw -> {
            scan("inner lines\n", inner -> {});
            lines.add(raw.clean().text());
        });

        assertThat(lines).containsExactly("one", "two");
    }

    private static void scan(String log, Consumer<LineScanner> consumer) {
        LineScanner.scan(LogSource.ofText("test.log", log), Limits.DEFAULT, consumer);
    }
}
