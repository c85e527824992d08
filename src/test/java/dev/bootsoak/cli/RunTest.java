package dev.bootsoak.cli;

import static dev.bootsoak.cli.FakeGuest.FINISH;
import static dev.bootsoak.cli.FakeGuest.IDLE;
import static dev.bootsoak.cli.FakeGuest.PANIC;
import static dev.bootsoak.cli.FakeGuest.START;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@DisabledOnOs(OS.WINDOWS)
@Timeout(120)
class RunTest {
    @TempDir
    Path folder;

    private FakeGuest guest;

    @BeforeEach
    void makeAGuest() {
        guest = new FakeGuest(folder);
    }

    @ParameterizedTest
    @CsvSource({"26, 0", "26 + $1 / 400, 1"})
    void endsWithTheReportThatCompareGivesLater(String lost, int exit) throws IOException {
        Invocation run = guest.run("--rounds 120,12000 --jobs 2", START + FakeGuest.finish(lost));
        Invocation later = Invocation.run("compare", guest.runs().get(0));

        assertThat(run.exit()).isEqualTo(exit).isEqualTo(later.exit());
        assertThat(run.out()).isEqualTo(later.out());
    }

    @Test
    void judgesOnlyItsOwnLogsAndKeepsEarlierOnes() throws IOException {
        guest.run("--rounds 120", PANIC);
        assertThat(guest.run("--rounds 120,12000", START + FINISH).exit()).isZero();
        assertThat(guest.runs()).hasSize(2);
        assertThat(guest.firstLog()).content().contains("panic");
    }

    @Test
    void followsTheFileThatTheCommandWritesAndShowsItsPhases() throws IOException {
        Invocation run = guest.run(
                "--rounds 120,12000 --jobs 2 --grace 0", "echo chatter; exec >\"$3\"\n" + START + FINISH + IDLE);

        assertThat(run.exit()).isZero();
        assertThat(run.err()).containsPattern("boot-001-rounds-120.log +[\\d.]+ s  frames_counted");
        assertThat(guest.firstLog()).content().doesNotContain("chatter");
        assertThat(guest.firstReceipt().at("/end/how").asText()).isEqualTo("finished");
        assertThat(guest.firstReceipt().at("/end/exit_status").isNull()).isTrue();
    }

    @Test
    void aGuestThatDoesFewerRoundsThanAskedDoesNotPass() {
        Invocation run = guest.run("--rounds 120,12000", "set -- $(($1 > 2000 ? 2000 : $1))\n" + START + FINISH);

        assertThat(run.exit()).isEqualTo(3);
        assertThat(run.out()).containsIgnoringWhitespaces("asked for 12000 rounds, and did 2000");
    }

    @Test
    void eachBootGetsItsOwnSeed() {
        guest.run("--rounds 120,12000 --repeat 2 --seed 7", "echo $1:$2 >>asked");
        assertThat(folder.resolve("asked")).hasContent("120:7\n12000:8\n120:9\n12000:10");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {PANIC + "sleep 0.3; echo backtrace\n", "printf 'backtrace\\nKernel panic - not syncing: cut'\n"})
    void aPanicEndsTheBootAfterItsBacktrace(String dying) throws IOException {
        Invocation run = guest.run("--rounds 120 --format gate", START + dying + IDLE);

        assertThat(run.out()).contains("invariant_failed:linux_panic");
        assertThat(guest.firstLog()).content().contains("backtrace");
        assertThat(guest.firstReceipt().at("/end/how").asText()).isEqualTo("fatal");
    }

    @Test
    void aFaultInTheGracePeriodCounts() {
        assertThat(guest.run("--rounds 120 --grace 60", START + FINISH + "sleep 0.5\n" + PANIC + IDLE)
                        .out())
                .contains("linux_panic");
    }

    @Test
    void aTimeoutIsTheCauseOfTheMarkersThatNeverCame() throws IOException {
        Invocation run = guest.run("--rounds 120 --timeout 1 --format json", START + IDLE);

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.json().at("/boots/0/findings/0/token").asText()).isEqualTo("boot_timed_out");
        assertThat(run.json().at("/boots/0/findings/1/caused_by").asText()).isEqualTo("boot_timed_out");
    }

    @Test
    void aCommandThatFailsByItselfIsRedAlsoLater() throws IOException {
        Invocation run = guest.run("--rounds 120,12000", START + FINISH + "echo no disk >&2; exit 7");

        assertThat(run.exit()).isEqualTo(1);
        assertThat(run.out()).contains("command_failed", "status 7");
        assertThat(run.err()).contains("| no disk");
        assertThat(Invocation.run("check", guest.firstLog()).exit()).isEqualTo(1);
    }

    @Test
    void anEmptyLogIsNoPass() {
        assertThat(guest.run("--rounds 120,12000", "true").exit()).isEqualTo(3);
    }

    @Test
    void aCommandThatCannotStartIsNamed() throws IOException {
        Invocation run =
                Invocation.run("run", "--rounds", "120", "--out", guest.out(), "--", "./no-such-qemu", "{rounds}");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains("cannot start './no-such-qemu'");
        assertThat(Invocation.run("check", guest.out()).exit()).isEqualTo(3);
    }

    @Test
    void addsTheLongerBootsThatTheComparisonAsksFor() throws IOException {
        Invocation run = guest.run("--rounds 120,240 --until-conclusive --format json", START + FINISH);

        assertThat(run.exit()).isZero();
        assertThat(run.json().get("boots")).hasSize(6);
    }

    @Test
    void staysInconclusiveWhenTheBudgetIsSpent() throws IOException {
        Invocation run = guest.run("--rounds 120,240 --until-conclusive --max-boots 5 --format json", START + FINISH);

        assertThat(run.exit()).isEqualTo(3);
        assertThat(run.json().get("boots")).hasSize(4);
    }

    @Test
    void aBootThatTheTimeBudgetCutsIsNotBlamed() throws IOException {
        Invocation run = guest.run("--rounds 120,12000 --until-conclusive --max-time 1", START + IDLE);

        assertThat(run.exit()).isEqualTo(3);
        assertThat(run.out()).contains("time was spent");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "--repeat 2 | give the round counts",
                "--rounds 0 | --rounds must be at least 1",
                "--rounds 1 --jobs 0 | --jobs must be at least 1",
                "--rounds 1 --max-boots 4 | the budget of --until-conclusive",
                "--rounds 1,2 --until-conclusive --max-boots 3 | would start with 4 boots",
                "--rounds 1 --output /no/such/folder/report | cannot write",
                "--rounds 1 --set celing=1 | ceiling"
            })
    void aMistakeIsRefusedBeforeAnyBoot(String options, String message) {
        Invocation run = guest.run(options, "touch booted");

        assertThat(run.exit()).isEqualTo(2);
        assertThat(run.err()).contains(message);
        assertThat(folder.resolve("booted")).doesNotExist();
    }
}
