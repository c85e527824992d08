package dev.bootsoak.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.Judging;
import dev.bootsoak.capture.Limit;
import dev.bootsoak.capture.Limits;
import dev.bootsoak.rules.Verdict;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each kind of check that a boot gate needs. A semicolon stands for a line end. */
class CheckKindsTest {
    private static final String EVENTS = """
            param strict = false
            list services = [net, disk]
            event ready = "READY"
            event halt = "HALT"
            event tick = "TICK {n}"
            event io = "IO" with sent, acked
            event state = "STATE {name:word}"
            event up = "UP {service:word}"
            event down = "DOWN {service:word}"
            event warn = "WARN {text:text}" unless "known issue"
            """;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            marker present | require seen(ready) | READY | HALT |
            marker absent | require not seen(halt) | READY | HALT |
            well formed | require complete(io) | IO sent=1 acked=1 | IO sent=1 acked=x |
            field zero | require io.sent == 0 | IO sent=0x0 | IO sent=1 | IO sent=
            field at least n | require io.sent >= 2 | IO sent=2 | IO sent=1 | READY
            field equal to a word | require state.name == "idle" | STATE idle | STATE idler | STATE a;STATE b
            field against field | require io.acked <= io.sent | IO sent=2 acked=2 | IO acked=3 sent=2 | IO sent=2
            ratio | require io.acked / io.sent >= 0.9 | IO sent=10 acked=9 | IO sent=1000 acked=899 | IO sent=0 acked=0
            sum with a tolerance | require io.sent + io.acked within 2 of 10 | IO sent=4 acked=4 | IO sent=6 acked=7 | IO sent=4
            sum over events | require sum(io.sent) == 5 | IO sent=2;IO sent=2;IO sent=1 | IO sent=2;IO sent=1 | IO sent=5;IO
            count | require count(up) == 2 | UP a;UP a | UP a |
            filtered count | require count(io where sent > 1) == 1 | IO sent=1;IO sent=2 | IO sent=1 | IO sent=2;IO sent=?
            distinct count | require distinct(up.service) == 2 | UP a;UP b;UP a | UP a;UP a |
            ordering | require ready before halt | READY HALT | HALT READY | READY
            nothing after | require halt after up | UP a;UP a;HALT | UP a;HALT;UP a | HALT
            set membership | each up;require service in services | UP net;UP disk | UP net;UP gpu |
            number in a set | require io.sent not in [1, 3] | IO sent=2 | IO sent=0x3 | IO
            minus an allow-list | forbid warn | WARN a known issue | WARN known issue;WARN new |
            maximum | require max(io.sent) <= 5 | IO sent=5;IO sent=1 | IO sent=1;IO sent=6;IO sent=2 | IO sent=1;IO
            minimum | require min(io.sent) > 1 | IO sent=5;IO sent=2 | IO sent=5;IO sent=1 | READY
            first and last | require first(io.sent) < last(io.sent) | IO sent=1;IO sent=9;IO sent=2 | IO sent=1;IO sent=2;IO sent=1 | READY
            guard on a marker | when seen(ready);require seen(halt) | READY;HALT | READY |
            guard on a parameter | require strict or seen(halt) | HALT | READY |
            unknown guard | when io.sent > 0;require seen(halt) | IO;HALT | IO sent=1 | IO
            for each key | each service of up;require up before down | UP a;DOWN a;UP b;DOWN b | UP a;DOWN a;DOWN b;UP b | UP a;DOWN b
            text | require state.name starts "a" and state.name ends "z" | STATE a/z | STATE a/y | READY
            regular expression | require state.name matches "^cpu\\d+$" | STATE cpu12 | STATE cpu1x | READY
            exact over 64 bits | require io.sent + io.acked - 1 == 2 * 0xffffffffffffffff - 2 | IO sent=18446744073709551615 acked=0xfffffffffffffffe | IO sent=18446744073709551615 acked=0xffffffffffffffff | IO sent=18446744073709551616 acked=1
            remainder and floor | require io.sent % 4 == 1 and floor(-io.sent / 4) == -2 | IO sent=5 | IO sent=9 | READY
            choice | require (if io.sent > 1 then 1 else 2) == 1 | IO sent=2 | IO sent=1 | IO
            """)
    void passesFailsAndCannotTell(String kind, String clauses, String passing, String failing, String unknown) {
        Judging judging = rule(clauses, Limits.DEFAULT);

        assertThat(verdict(judging, passing)).isEqualTo(Verdict.PASS);
        assertThat(verdict(judging, failing)).isEqualTo(Verdict.FAIL);
        if (unknown != null) {
            assertThat(verdict(judging, unknown)).isEqualTo(Verdict.INCONCLUSIVE);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "true and U, INCONCLUSIVE", "U and true, INCONCLUSIVE", "false and U, FAIL", "U and false, FAIL",
        "U and U, INCONCLUSIVE", "true or U, PASS", "U or true, PASS", "false or U, INCONCLUSIVE",
        "U or false, INCONCLUSIVE", "not U, INCONCLUSIVE", "known(U), FAIL", "true and true, PASS",
        "true and false, FAIL", "false and false, FAIL", "false or true, PASS", "false or false, FAIL",
        "true or true, PASS", "true or false and false, PASS", "not false and false, FAIL", "1 + 2 * 3 == 7, PASS"
    })
    void logicHasThreeValues(String condition, Verdict expected) {
        assertThat(verdict(rule("require " + condition.replace("U", "(io.sent == 0)"), Limits.DEFAULT), "READY"))
                .isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "require max(io.sent) == 9, PASS",
        "require min(io.sent) == 0, PASS",
        "require sum(io.sent) == 45, PASS",
        "require complete(tick), PASS",
        "require complete(up), INCONCLUSIVE",
        "require count(io) == 10 and complete(io) == false, PASS",
        "require distinct(io.sent) == 10, INCONCLUSIVE",
        "each io;require sent < 9, INCONCLUSIVE",
        "each io;require sent > 0, FAIL",
        "each sent of io;require sent < 9, INCONCLUSIVE"
    })
    void valuesThatThereWasNoRoomForNeverPassUnseen(String clauses, Verdict expected) {
        String log = IntStream.range(0, 10)
                .mapToObj(n -> "IO sent=" + n + ";TICK " + n + ";UP s" + n)
                .collect(Collectors.joining(";"));

        assertThat(verdict(rule(clauses, Limits.DEFAULT.with(Limit.DISTINCT_VALUES, 3)), log))
                .isEqualTo(expected);
    }

    @Test
    void valuesArePlacedInTheToken() {
        Judging judging = rule("forbid warn;token \"r:{text}_after={hex(io.sent)}\"", Limits.DEFAULT);

        assertThat(judging.boot("IO sent=255\nWARN disk full, again\n").tokens())
                .containsExactly("r:disk_full_again_after=0xff");
    }

    @Test
    void aBootToWhichNoRuleAppliedIsNoPass() {
        assertThat(verdict(rule("when seen(ready);require true", Limits.DEFAULT), "HALT"))
                .isEqualTo(Verdict.INCONCLUSIVE);
    }

    private static Judging rule(String clauses, Limits limits) {
        return Judging.with(EVENTS + "rule r {\n" + clauses.replace(';', '\n') + "\n}", limits);
    }

    private static Verdict verdict(Judging judging, String log) {
        return judging.boot(log.replace(';', '\n') + "\n").verdict();
    }
}
