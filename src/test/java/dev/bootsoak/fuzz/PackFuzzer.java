package dev.bootsoak.fuzz;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.capture.LogException;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.load.PackLoader;
import dev.bootsoak.report.SelfTestReport;
import dev.bootsoak.selftest.SelfTest;
import java.nio.charset.StandardCharsets;
import java.util.List;

/** For scripts/fuzz: any text is refused with a place, or is a pack that can run its own examples. */
public final class PackFuzzer {
    private PackFuzzer() {}

    public static void fuzzerTestOneInput(byte[] bytes) {
        String text = new String(bytes, StandardCharsets.UTF_8);
        // A mutated path could name any file on the machine.
        if (text.matches("(?s).*(include|use)\\s*\".*")) {
            return;
        }
        try {
            Pack pack = new PackLoader(16).parse("fuzz.rules", text);
            SelfTestReport.text(SelfTest.run(List.of(pack), true), false);
        } catch (PackException | LogException refused) {
            assertThat(refused).hasMessageContaining("fuzz.rules");
        }
    }
}
