package dev.bootsoak.read.fast;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.Judging;
import dev.bootsoak.capture.Limits;
import dev.bootsoak.pack.PackSet;
import dev.bootsoak.pack.load.BuiltInPacks;
import dev.bootsoak.read.CompiledPacks;
import dev.bootsoak.read.LogReader.Depth;
import dev.bootsoak.read.match.Folding;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PrefilterTest {
    private static final CompiledPacks BUILT_IN =
            CompiledPacks.compile(new PackSet(BuiltInPacks.stored().inOrder(), List.of()));

    /** Texts that folding or the grammar can run together. */
    private static final List<String> PIECES =
            List.of("stop", "bad", "DEAD", "Zap", "g", "x", "_", "-", "$", "0", "12", "0x1f", "0XAB", "1.5", "k=");

    private static final List<String> HOLES = List.of("{_}", "{_:hex}", "{_:word}", "{_:some}");

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[   12.000001] modprobe (175) used greatest stack depth: 12896 bytes left",
                "[   12.000001] audit: type=1400 name=\"/usr/bin/reebok\" pid=31406"
            })
    void theEndOfAWordIsNoKeyword(String line) {
        Prefilter prefilter =
                new Prefilter(BUILT_IN.dialects(), BUILT_IN.shortcuts().automaton(), "linux", Set.of());

        assertThat(prefilter.search(Folding.foldLowerCase(Folding.ascii(line), 0, line.length())))
                .isSameAs(Contents.NOTHING);
    }

    @ParameterizedTest
    @ValueSource(strings = {"12", "0xdead", "0XDEAD", "0x0123456789abcdef", "eth0.12", "port 1"})
    void aWordRightAfterANumberIsFound(String before) {
        String rules = "event stop = \"stop\"\nrule stopped {\nforbid stop\n}\n";

        assertThat(Judging.with(rules).boot(before + "stop\n").tokens()).containsExactly("stopped");
    }

    @Test
    void noMatchIsLostWhereverTextsRunTogether() {
        Random random = new Random(20_270_103);
        int found = 0;
        for (int packs = 0; packs < 150; packs++) {
            List<String> parts = pieces(random, 1 + random.nextInt(3));
            String hole = random.nextBoolean() ? "" : " " + HOLES.get(random.nextInt(HOLES.size()));
            String rules = "list some = [\"stop\", \"bad\", \"Zap\"]\nevent one = \"" + join(parts, random) + hole
                    + "\"\nrule one {\nforbid one\n}\n";
            StringBuilder log = new StringBuilder();
            for (int lines = 0; lines < 40; lines++) {
                log.append(join(pieces(random, random.nextInt(4)), random))
                        .append(join(parts, random))
                        .append(join(pieces(random, random.nextInt(3)), random))
                        .append('\n');
            }
            Judging fast = Judging.with(rules);

            assertThat(fast.boots(log.toString()))
                    .as(rules + log)
                    .isEqualTo(Judging.with(rules, Limits.DEFAULT, Depth.EVERY_LINE)
                            .boots(log.toString()));
            found += fast.boot(log.toString()).tokens().contains("one") ? 1 : 0;
        }
        assertThat(found).isGreaterThan(100);
    }

    private static List<String> pieces(Random random, int count) {
        return random.ints(count, 0, PIECES.size()).mapToObj(PIECES::get).toList();
    }

    private static String join(List<String> pieces, Random random) {
        return pieces.stream()
                .map(piece -> piece + (random.nextBoolean() ? " " : ""))
                .collect(Collectors.joining());
    }
}
