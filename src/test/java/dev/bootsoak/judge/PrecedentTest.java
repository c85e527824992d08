package dev.bootsoak.judge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.Judging;
import dev.bootsoak.SampleLog;
import dev.bootsoak.capture.Limit;
import dev.bootsoak.capture.Limits;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.load.BuiltInPacks;
import dev.bootsoak.pack.load.PackLoader;
import dev.bootsoak.read.LogReader.Depth;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** A boot gets the same result after like boots as it does alone. */
class PrecedentTest {
    private static final String EVERY_KIND_OF_RULE = """
            event a = "A {n}"
            event b = "B {n}"
            event c = "C"
            measure top = max(a.n)
            rule voiding {
              forbid c
              voids top
            }
            rule measured {
              require top < 3
            }
            rule ordered {
              require a before b
            }
            rule latest {
              require last(a.n) == 1
            }
            rule earliest {
              require first(a.n) == 1
            }
            rule ending {
              require ends_with(b)
            }
            rule counted {
              require count(a) < 3
            }
            rule summed {
              require sum(b.n) < 5
            }
            rule varied {
              require distinct(b.n) < 2
            }
            rule filtered {
              require not seen(a where n > min(b.n))
            }
            rule chosen {
              require (if seen(c) then count(a) else count(b)) > 1
            }
            rule guarded {
              when seen(c)
              require seen(b)
            }
            rule keyed {
              each n of a
              require count(b) < 2
            }
            rule single {
              each b
              require n < 3
            }
            """;

    @Test
    void underEveryKindOfRule() {
        Random random = new Random(20_270_101);
        List<Pack> pack = List.of(new PackLoader(16).parse("test.rules", "pack test\n" + EVERY_KIND_OF_RULE));
        List<String> lines = List.of("A 1", "A 1", "A 2", "A 3", "A x", "B 1", "B 1", "B 2", "B 3", "C", "other");
        for (int round = 0; round < 150; round++) {
            // With room for one row, most values are only known by their range.
            Limits limits = round % 3 == 0 ? Limits.DEFAULT.with(Limit.DISTINCT_VALUES, 1) : Limits.DEFAULT;
            List<String> first = new ArrayList<>();
            random.ints(1 + random.nextInt(6), 0, lines.size()).forEach(index -> first.add(lines.get(index)));

            check(() -> new Judging(pack, true, limits, Depth.RULES), first, lines, 6, random);
        }
    }

    @Test
    void valuesThatThereWasNoRoomForAreNotTakenToBeTheSame() {
        Judging judging = Judging.with(EVERY_KIND_OF_RULE, Limits.DEFAULT.with(Limit.DISTINCT_VALUES, 1));
        for (int i = 0; i < Outcomes.BOOTS_TO_A_PRECEDENT; i++) {
            assertThat(judging.boot("B 1\nB 2\n").tokens()).doesNotContain("summed");
        }

        assertThat(judging.boot("B 1\nB 4\n").tokens()).contains("summed");
    }

    @Test
    void underTheBuiltInPacks() {
        List<String> first = SampleLog.boot(12, 26).lines().toList();
        List<String> lines = new ArrayList<>(first);
        first.forEach(line -> lines.add(line.replaceFirst("0\\b", "1")));

        check(
                () -> new Judging(BuiltInPacks.stored().inOrder(), false, Limits.DEFAULT, Depth.RULES),
                first,
                lines,
                150,
                new Random(20_270_102));
    }

    private static void check(
            Supplier<Judging> fresh, List<String> first, List<String> lines, int logs, Random random) {
        Judging experienced = fresh.get();
        for (int i = 0; i < Outcomes.BOOTS_TO_A_PRECEDENT; i++) {
            experienced.boots(String.join("\n", first) + "\n");
        }
        for (int i = 0; i < logs; i++) {
            String log = String.join("\n", edited(first, lines, random)) + "\n";

            assertThat(experienced.boots(log))
                    .as(log + "after " + first)
                    .isEqualTo(fresh.get().boots(log));
        }
    }

    private static List<String> edited(List<String> log, List<String> lines, Random random) {
        List<String> edited = new ArrayList<>(log);
        int at = random.nextInt(log.size());
        String line = lines.get(random.nextInt(lines.size()));
        switch (random.nextInt(4)) {
            case 0 -> edited.remove(at);
            case 1 -> edited.add(at + random.nextInt(2), line);
            case 2 -> edited.set(at, line);
            default -> Collections.swap(edited, at, random.nextInt(log.size()));
        }
        return edited;
    }
}
