package dev.bootsoak.read;

import dev.bootsoak.capture.Limits;
import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.capture.LogSource;
import dev.bootsoak.pack.PackSet;
import dev.bootsoak.pack.load.BuiltInPacks;
import dev.bootsoak.read.syntax.LineParser;
import java.util.List;

/** Gets the log grammar ready on another core, while the caller loads packs and reads its arguments. */
public final class WarmUp {
    /** ANTLR works out each step of its lexer and parser when it first meets it. These lines take the common ones. */
    private static final String SAMPLE = """
            [    1.234567] the quick brown fox jumps over a lazy dog: key=0x0123456789abcdef, n=1234567890 (a-b).
            [TAG][TAG_2] THE_QUICK_BROWN_FOX_JUMPS_OVER_A_LAZY_DOG some_key=0x0 /a/b.c
            """;

    private WarmUp() {}

    public static void start() {
        Thread thread = new Thread("warm-up") {
            @Override
            public void run() {
                LineParser parser = LineParser.ofThisThread();
                LineScanner.scan(
                        LogSource.ofText("sample", SAMPLE), Limits.DEFAULT, line -> parser.parse(line.clean()));
                CompiledPacks.of(new PackSet(BuiltInPacks.stored().inOrder(), List.of()), false);
            }
        };
        thread.setDaemon(true);
        // The main thread meets the same problem, and reports it.
        thread.setUncaughtExceptionHandler((failed, problem) -> {});
        thread.start();
    }
}
