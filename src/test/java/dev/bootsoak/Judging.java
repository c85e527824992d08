package dev.bootsoak;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.judge.Judge;
import dev.bootsoak.judge.PackChoice;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.load.PackLoader;
import dev.bootsoak.pack.load.Parameters;
import dev.bootsoak.read.LogReader;
import dev.bootsoak.rules.BootResult;
import java.io.ByteArrayInputStream;
import java.math.BigDecimal;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;

/** Judges text with the built-in packs, or with a pack that a test spells out. */
public final class Judging {
    private static final List<Pack> PACKS = new PackLoader(16).builtIn();

    public static final Judging BUILT_IN = new Judging(PACKS, false, Limits.DEFAULT, LogReader.Depth.RULES);
    public static final Judging UNFILTERED = new Judging(PACKS, false, Limits.DEFAULT, LogReader.Depth.EVERY_LINE);

    private final Judge judge;
    private final LogReader reader;

    public Judging(List<Pack> packs, boolean forced, Limits limits, LogReader.Depth depth) {
        judge = new Judge(new PackChoice(packs, forced), Parameters.NONE);
        reader = new LogReader(judge.packs(), limits, depth);
    }

    public static Judging with(String statements) {
        return with(statements, Limits.DEFAULT);
    }

    public static Judging with(String statements, Limits limits) {
        return with(statements, limits, LogReader.Depth.RULES);
    }

    public static Judging with(String statements, Limits limits, LogReader.Depth depth) {
        Pack pack = new PackLoader(16).parse("test.rules", "pack test\n" + statements);
        return new Judging(List.of(pack), true, limits, depth);
    }

    public List<BootResult> boots(byte[] log) {
        List<BootResult> boots = new ArrayList<>();
        reader.read(inParts(log), boot -> boots.add(judge.judge(boot).result()));
        return boots;
    }

    public List<BootResult> boots(String log) {
        return boots(log.getBytes(StandardCharsets.UTF_8));
    }

    public BootResult boot(String log) {
        List<BootResult> boots = boots(log);
        assertThat(boots).hasSize(1);
        return boots.get(0);
    }

    /** A log that comes as from a pipe, so that a short one already has lines that span two reads. */
    public static LogSource inParts(byte[] log) {
        return new LogSource("test.log", null, () -> new ByteArrayInputStream(log) {
            @Override
            public synchronized int read(byte[] into, int from, int length) {
                return super.read(into, from, Math.min(length, 1 << 16));
            }
        });
    }

    /** Null if it is unknown. */
    public static Long measure(BootResult boot, String name) {
        return boot.measure(name).map(BigDecimal::longValueExact).orElse(null);
    }
}
