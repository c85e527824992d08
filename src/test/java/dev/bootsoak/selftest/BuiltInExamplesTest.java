package dev.bootsoak.selftest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.PackLoader;
import dev.bootsoak.pack.Rule;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

class BuiltInExamplesTest {
    @TestFactory
    Stream<DynamicTest> everyRuleIsExplainedAndTurnsRed() {
        return new PackLoader(16).builtIn().stream().flatMap(BuiltInExamplesTest::tests);
    }

    private static Stream<DynamicTest> tests(Pack pack) {
        ExampleRunner runner = new ExampleRunner(pack);
        return pack.rules().stream()
                .map(rule -> dynamicTest(rule.name().toString(), () -> {
                    assertThat(rule.why()).isNotEmpty();
                    assertThat(rule.fix()).isNotEmpty();
                    assertThat(rule.examples()).extracting(Rule.Example::fails).contains(true, false);
                    assertThat(rule.examples().stream().map(example -> runner.run(rule, example)))
                            .allMatch(ExampleRunner.Run::isAsExpected);
                }));
    }
}
