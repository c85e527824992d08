package dev.bootsoak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.load.PackLoader;
import dev.bootsoak.report.SelfTestReport;
import dev.bootsoak.selftest.SelfTest;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DocsTest {
    private static final Pattern PACK = Pattern.compile("```text\n(pack .*?)```", Pattern.DOTALL);

    @ParameterizedTest
    @ValueSource(strings = {"docs/rules.md", "docs/own-kernel.md"})
    void everyPackInTheManualPassesItsSelfTest(String page) throws IOException {
        List<Pack> packs = PACK.matcher(Files.readString(Path.of(page)))
                .results()
                .map(block -> new PackLoader(16).parse(page, block.group(1)))
                .toList();

        assertThat(packs).isNotEmpty();
        for (Pack pack : packs) {
            SelfTest test = SelfTest.run(List.of(pack), true);
            assertThat(test.passed() || (pack.rules().isEmpty() && test.tables().isEmpty()))
                    .as(SelfTestReport.text(test, false))
                    .isTrue();
        }
    }
}
