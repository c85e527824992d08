package dev.bootsoak.pack.load;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootsoak.pack.PackException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class PackErrorsTest {
    private static final String HEADER = "pack p\nparam limit = 4\nevent boot = \"up {ms} {who:word}\"\n";

    /** Each is a statement on line 4, in which a semicolon stands for a line end, and then its message. */
    static Stream<String> mistakes() {
        return """
            evnet x = "a" => 4:1: unknown keyword 'evnet'; did you mean 'event'?
            event x "a" => 4:9: expected '=' or '|=', found text in quotes
            event x = a => 4:11: expected text in double quotes or 'timed' or 'unless' or 'cut' or 'noisy' or 'leading' or 'stray', found 'a'
            event x = "a => 4:11: this text has no closing "
            event x = 'a' => 4:11: write text between straight double quotes ("), not '
            event x = \u201ca\u201d => 4:11: write text between straight double quotes ("), not \u201c
            event boot = "a" => 4:7: event 'boot' is already declared on line 3
            event x = "a {b" => 4:14: this '{' has no '}'; write '{{' for a brace
            event x = "a {b:int}" => 4:15: unknown kind 'int'; use number, hex, word, text, tag, time or the name of a list
            event x = "at 0x{b}" => 4:18: a value cannot start inside a word; let {b} take the whole word (a number includes its 0x)
            event x = "{a} {b}" => 4:11: this pattern needs some fixed text to look for
            event x = "a {b}" with b => 4:11: field 'b' is read twice
            event x = "a {b}" | "c {b:word}" => 4:21: field 'b' is text here, but a number in another form
            event boot |= "awake {ms}" => 4:15: event 'boot' needs the field 'who'; read it with {who}, or set it with 'let who = ...'
            param x = => 4:10: expected a value, found the end of the line
            set limt = 3 => 4:5: unknown parameter 'limt'; did you mean 'limit'?
            set limit = true => 4:13: parameter 'limit' takes a number, not true or false
            list x = [1, a] => 4:10: a list holds numbers or words, not both
            include saok => 4:9: unknown pack 'saok'; did you mean 'soak'?
            include soak;param ceiling = 1 => 5:7: this parameter 'ceiling' is new, and the included pack still uses its own; change that one with 'set'
            event x = unless "a" => 4:11: a new event needs a pattern before its 'unless'
            report boot {;  location "^at";} => 5:12: a location pattern needs {location:word} or {location:text}
            select bot => 4:8: unknown event 'bot'; did you mean 'boot'?
            disable nothing => 4:9: unknown rule 'nothing'
            hex width 0 => 4:11: expected a whole number from 1 to 16
            measure m = boot.msec => 4:18: event 'boot' has no field 'msec'; it has ms, who
            measure m = seen(boot) => 4:13: a measure is a number or text, and this is true or false
            measure m = boot.who + 1 => 4:13: expected a number, but 'boot.who' is text
            measure m = boot => 4:13: 'boot' is an event; write seen(boot), count(boot) or boot.FIELD
            measure m = m + 1 => 4:13: unknown parameter, measure or field 'm'
            measure m = maxx(boot.ms) => 4:13: unknown function 'maxx'; did you mean 'max'?
            measure m = max(boot) => 4:17: max() takes EVENT.FIELD
            measure m = (1 + 2;measure n = 1 => 4:19: expected ')', found the end of the line
            rule r {;  why "x";} => 4:6: rule 'r' needs a 'require' or a 'forbid' here
            rule r {;  require boot.ms;} => 5:11: expected true or false, but 'boot.ms' is a number
            rule r {;  require boot.ms = 3;} => 5:19: '=' declares something; compare with '=='
            rule r {;  require boot.ms <;} => 5:20: expected a value, found the end of the line
            rule r {;  require boot.ms < limt;} => 5:21: unknown parameter, measure or field 'limt'; did you mean 'limit'?
            rule r {;  require boot.who == 3;} => 5:23: expected text, but '3' is a number
            rule r {;  require seen(boot) && true;} => 5:22: write 'and', 'or' and 'not' as words, not '&'
            rule r {;  requires true;} => 5:3: unknown keyword 'requires'; did you mean 'require'?
            rule r {;  require true => 6:1: the file ends before the closing '}'
            rule r {;  require true;  when false;} => 6:3: rule 'r' needs a 'require' or a 'forbid' here
            rule r {;  says "x";  require true;} => 5:3: 'says' belongs after the 'require' or 'forbid' that it describes
            rule r {;  require true;  token "other";} => 6:3: a token starts with its rule's name, 'r'
            rule r {;  require true;  says "took {boot.mss}";} => 6:20: event 'boot' has no field 'mss'; it has ms, who
            rule r {;  require boot.who matches "(";} => 5:28: not an RE2 regular expression: missing closing )
            rule r {;  require true;  fails \"""up => 6:9: this log has no closing \"""
            measure m = boot.ms;rule r {;  voids m;  require m > 0;} => 5:6: rule 'r' voids 'm', so its conditions cannot depend on it
            measure m = boot.ms;growth m over m {;} => 5:1: a growth check needs a 'tolerance': the growth to put down to jitter
            measure m = boot.ms;growth m over m {;  tolerance m;} => 6:13: 'tolerance' holds for all boots, so it can use only numbers and parameters
            measure m for each who of boot = boot.ms;measure n = m => 5:13: measure 'm' has a value for each who; use it under 'each who of boot'
            """.lines();
    }

    @ParameterizedTest
    @MethodSource("mistakes")
    void namesThePlaceAndTheMistake(String row) {
        String[] parts = row.split(" => ");
        assertRefused(HEADER + parts[0].replace(';', '\n'), parts[1]);
    }

    @Test
    void aPackStartsWithItsName() {
        assertRefused("event x = \"a\"", "1:1: a pack starts with 'pack NAME', found 'event'");
        assertRefused("", "2:1: a pack starts with 'pack NAME', found the end of the text");
    }

    @Test
    void aLaterFormatIsRefused() {
        assertRefused(
                "pack p format 2\nnew syntax", "1:15: this pack is in format 2, and this bootsoak reads format 1");
    }

    @Test
    void deepNestingIsRefusedBeforeItOverflowsTheStack() {
        assertRefused(
                "pack p\nmeasure m = " + "(".repeat(100_000),
                "2:213: this statement has more than 200 operators; split it up");
    }

    private static void assertRefused(String text, String message) {
        assertThatThrownBy(() -> new PackLoader(16).parse("p.rules", text))
                .isInstanceOf(PackException.class)
                .hasMessage("p.rules:" + message);
    }
}
