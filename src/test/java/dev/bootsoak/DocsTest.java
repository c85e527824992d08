package dev.bootsoak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.PackLoader;
import dev.bootsoak.selftest.ExampleRunner;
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
    void everyPackInTheManualLoadsAndItsExamplesHold(String page) throws IOException {
        List<Pack> packs = PACK.matcher(Files.readString(Path.of(page)))
                .results()
                .map(block -> new PackLoader(16).parse(page, block.group(1)))
                .toList();

        assertThat(packs).isNotEmpty();
        for (Pack pack : packs) {
            ExampleRunner runner = new ExampleRunner(pack);
            assertThat(pack.rules().stream()
                            .flatMap(rule -> rule.examples().stream().map(example -> runner.run(rule, example))))
                    .allMatch(ExampleRunner.Run::isAsExpected);
        }
    }
}
