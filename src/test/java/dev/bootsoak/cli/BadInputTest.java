package dev.bootsoak.cli;

import static dev.bootsoak.cli.Invocation.run;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    private static final String LOG = "fixtures/fixed-cost-120.log";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            check absent.log | cannot read absent.log: no such file or folder
            compare LOG absent.log | cannot read absent.log
            events absent.log | cannot read absent.log
            check | Missing required parameter: 'LOG'
            chek LOG | unknown command 'chek'; did you mean 'check'?
            check LOG --celing=3 | unknown option '--celing=3'; did you mean '--ceiling'?
            --format json check LOG | a command's options go after its name
            check LOG --format yaml | --format
            events LOG --format gate | only the formats text and json
            check - - | standard input can be read only once
            check LOG --pack vibos | unknown pack 'vibos'; did you mean 'vibeos'?
            check LOG --pack absent.rules | cannot read pack absent.rules: no such file or folder
            check LOG --pack LOG | fixtures/fixed-cost-120.log:1:
            check LOG --set celing=3 | unknown parameter 'celing'; did you mean 'ceiling'?
            check LOG --set expect_swap=maybe | parameter 'expect_swap' takes true or false, not 'maybe'
            check LOG --ceiling many | parameter 'ceiling' takes a number, not 'many'
            check LOG --ceiling=-1 | parameter 'ceiling' cannot be negative
            check LOG --ceiling 1 --set ceiling=2 | --ceiling and --set ceiling disagree
            compare LOG --set finest_leak=0 | a resolution above 0
            check LOG --limit lines=3 | the limits are line-length,
            check LOG --limit boots=0 | must be from 1 to
            check LOG --output absent/report.txt | cannot write absent/report.txt: no such file or folder
            check LOG --expect panik | unknown rule 'panik'; did you mean 'panic'?
            synth --fault panik | unknown fault 'panik'; did you mean 'panic'?
            synth --leak 1/0 | --leak takes a number or a fraction N/M from 0 to
            synth --rounds=-5 | --rounds takes a whole number from 0 to
            synth --fixed 1.5 | --fixed takes a whole number
            synth --seed x | --seed takes an unsigned 64-bit number
            selftest --ceiling 3 | an example sets its own parameters
            triage LOG --baseline absent.log | cannot read absent.log
            triage LOG --baseline fixtures | --baseline takes one log
            triage LOG --elf absent.elf | cannot read absent.elf
            check LOG --known-issues absent.json | cannot read absent.json
            help chek | unknown command 'chek'; did you mean 'check'?
            rules loss_grows_with_rounds=30 | comes from comparing boots, not from a rule. Look for an allocation
            rules panik | unknown rule 'panik'; did you mean 'panic'?
            """)
    void refusesWithOneLine(String arguments, String message) {
        Invocation refused = run((Object[]) arguments.replace("LOG", LOG).split(" "));

        assertThat(refused.exit()).isEqualTo(2);
        assertThat(refused.out()).isEmpty();
        assertThat(refused.err()).startsWith("bootsoak: ").contains(message).hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({"'', the log is empty", "hello, no pack recognises the log"})
    void anEmptyOrUnrecognisedLogIsInconclusive(String log, String why) {
        Invocation result = Invocation.withInput(log, "check", "-");

        assertThat(result.exit()).isEqualTo(3);
        assertThat(result.out()).startsWith("INCONCLUSIVE  -: " + why);
    }

    @ParameterizedTest
    @CsvSource({"help, --help", "help compare, compare --help", "help run, run --help"})
    void helpAsACommandIsTheOption(String typed, String meant) {
        Invocation help = run((Object[]) typed.split(" "));

        assertThat(help.exit()).isZero();
        assertThat(help.out())
                .startsWith("Usage:")
                .isEqualTo(run((Object[]) meant.split(" ")).out());
    }

    @Test
    void outputNeverOverwritesAnInput() throws IOException {
        Path log = Files.copy(Path.of(LOG), folder.resolve("boot.log"));
        Path pack = Files.writeString(folder.resolve("mine.rules"), "pack mine\ninclude soak\n");
        Path symlink = Files.createSymbolicLink(folder.resolve("link.json"), log);
        Path hardLink = Files.createLink(folder.resolve("hard.json"), log);

        for (Path output : new Path[] {log, symlink, hardLink, pack}) {
            assertThat(run("check", folder, "--pack", pack, "--output", output).err())
                    .contains("is one of the inputs");
            assertThat(run("events", log, "--pack", pack, "--output", output).exit())
                    .isEqualTo(2);
        }
        assertThat(log).hasSameBinaryContentAs(Path.of(LOG));
        assertThat(pack).content().startsWith("pack mine");
    }

    @ParameterizedTest
    @CsvSource({"text", "json", "gate", "junit", "markdown", "github", "html"})
    void aCommandThatFailsLeavesNoEarlierReport(String format) {
        Path report = folder.resolve("report");
        for (String mistake : List.of("absent.log", "--no-such-option")) {
            run("check", LOG, "--format", format, "--output", report);
            assertThat(report).isNotEmptyFile();

            assertThat(run("check", mistake, "--output=" + report).exit()).isEqualTo(2);
            assertThat(report).doesNotExist();
        }
    }

    @Test
    void aCommandThatFailsRemovesNothingElse() throws IOException {
        Path log = Files.copy(Path.of(LOG), folder.resolve("boot.log"));
        Path issues = Files.writeString(folder.resolve("known.json"), "{}");

        assertThat(run("check", "--output", log).exit()).isEqualTo(2);
        assertThat(run("check", LOG, "--known-issues", issues, "--output", issues)
                        .exit())
                .isEqualTo(2);
        assertThat(List.of(log, issues)).allMatch(Files::exists);
    }

    @Test
    void noCommandAndAnEmptyNameAreUsageErrors() {
        assertThat(run().err()).startsWith("Usage: bootsoak");
        assertThat(run().exit()).isEqualTo(2);
        assertThat(run("check", "").err()).contains("name is empty");
    }
}
