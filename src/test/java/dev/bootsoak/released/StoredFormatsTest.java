package dev.bootsoak.released;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.bootsoak.Bootsoak;
import dev.bootsoak.LinuxLog;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.grammar.RulesLexer;
import dev.bootsoak.pack.load.PackLoader;
import dev.bootsoak.receipt.Verification;
import dev.bootsoak.report.JsonReport;
import dev.bootsoak.report.Report;
import dev.bootsoak.report.SelfTestReport;
import dev.bootsoak.rules.Verdict;
import dev.bootsoak.rules.Waiver;
import dev.bootsoak.selftest.Proof;
import dev.bootsoak.selftest.SelfTest;
import dev.bootsoak.synth.Recipe;
import dev.bootsoak.synth.Synthesizer;
import dev.bootsoak.synth.TemplateParser;
import dev.bootsoak.triage.KnownIssue;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.hipparchus.fraction.BigFraction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What users stored with an earlier release keeps working. */
class StoredFormatsTest {
    private static final Path STORED = Path.of("src/test/resources/format-1");

    @ParameterizedTest
    @CsvSource({"every-statement, 4", "for-run, 1"})
    void aFormatOnePackLoadsAndItsExamplesHold(String pack, int rules) {
        SelfTest test =
                SelfTest.run(List.of(new PackLoader(16).load("src/test/resources/format-1/" + pack + ".rules")), false);

        assertThat(test.passed()).as(SelfTestReport.text(test, false)).isTrue();
        assertThat(test.count(Proof.Status.PROVED)).isEqualTo(rules);
    }

    @Test
    void aSchemaOneReceiptIsVerifiedAndApplied() {
        Report report = Bootsoak.builder().build().check(Path.of("src/test/resources/format-1/run"));

        assertThat(report.receipts()).singleElement().isInstanceOf(Verification.Verified.class);
        assertThat(report.tokens()).containsExactly("command_failed");
    }

    @Test
    void aFolderOfSchemaOneReceiptsGivesEveryKeyOfItsStoredReport() throws IOException {
        ObjectMapper json = new ObjectMapper();
        Report report = Bootsoak.builder().build().compare(STORED.resolve("soak"));

        assertThat(report.receipts()).hasSize(3).allMatch(Verification.Verified.class::isInstance);
        assertStillHas(
                json.readTree(JsonReport.render(report)),
                json.readTree(STORED.resolve("soak-report.json").toFile()),
                "");
    }

    @Test
    void aFormatOneTemplateWritesTheSameBytes() throws IOException {
        StringBuilder log = new StringBuilder();
        Recipe recipe = new Recipe(120, 26, new BigFraction(1, 40), 2, 7, List.of("noisy"));
        Synthesizer.write(TemplateParser.load(STORED.resolve("every-statement.template")), recipe, log::append);

        assertThat(log.toString()).isEqualTo(Files.readString(STORED.resolve("every-statement.log")));
    }

    @Test
    void schemaOneKnownIssuesStillAcceptTheirFindings() {
        String log = LinuxLog.soak(120, 70)
                + "WARNING: CPU: 0 PID: 0 at arch/x86/kernel/alternative.c:730 apply_returns+0xc0/0x241\n";
        Report report = Bootsoak.builder()
                .knownIssues(STORED.resolve("known-issues.json"))
                .build()
                .check(List.of(LogSource.ofText("a.log", log)));

        assertThat(report.verdict()).isEqualTo(Verdict.PASS);
        assertThat(report.boots().get(0).waived())
                .extracting(Waiver::reason)
                .containsExactly("the new slab cache", "fixed upstream");
        assertThat(report.staleIssues()).singleElement().matches(KnownIssue.Stale::expired);
    }

    @Test
    void everyWordOfTheLanguageButTheLogicWordsIsFreeAsAName() {
        List<String> words = IntStream.rangeClosed(1, RulesLexer.VOCABULARY.getMaxTokenType())
                .mapToObj(type -> String.valueOf(RulesLexer.VOCABULARY.getLiteralName(type)))
                .filter(literal -> literal.matches("'[a-z_]+'") && !literal.matches("'(and|or|not|if|true|false)'"))
                .map(literal -> literal.replace("'", ""))
                .toList();

        assertThat(words).contains("stage", "prefix", "whole").allSatisfy(word -> {
            String text =
                    "pack %1$s\nevent %1$s = \"n={%1$s}\"\nrule %1$s {\nrequire %1$s.%1$s == 1\n}".formatted(word);
            assertThat(new PackLoader(16).parse("a.rules", text).rules()).hasSize(1);
        });
    }

    /** Wording may change, keys may be added, and there may be more rules. */
    private static void assertStillHas(JsonNode today, JsonNode stored, String path) {
        if (stored.isObject()) {
            stored.properties()
                    .forEach(
                            key -> assertStillHas(today.path(key.getKey()), key.getValue(), path + "/" + key.getKey()));
        } else if (path.matches(".*/(reason|message|fix|notes|rules/\\w+)")) {
            assertThat(today.getNodeType()).as(path).isEqualTo(stored.getNodeType());
        } else if (stored.isArray()) {
            assertThat(today).as(path).hasSize(stored.size());
            IntStream.range(0, stored.size())
                    .forEach(i -> assertStillHas(today.path(i), stored.path(i), path + "/" + i));
        } else {
            assertThat(today.toString()).as(path).isEqualTo(stored.toString());
        }
    }
}
