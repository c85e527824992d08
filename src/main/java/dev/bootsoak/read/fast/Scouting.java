package dev.bootsoak.read.fast;

import java.util.concurrent.Executor;

/**
 * How to read one long log on several cores.
 *
 * @param scouts how many tasks the executor gets
 * @param part the bytes that a scout takes at a time, and that the reader reads before any starts
 */
public record Scouting(int scouts, Executor executor, long part) {
    public static final Scouting NONE = onThreads(0);

    /** Each has its own buffers and tables. */
    private static final int MOST_SCOUTS = 3;

    /** A scout opens the log and learns its shapes again for each part. Its last part is mostly wasted. */
    private static final long PART = 1 << 24;

    public static Scouting onThreads(int spareCores) {
        return new Scouting(Math.min(spareCores, MOST_SCOUTS), Scouting::startThread, PART);
    }

    /** A length that is small beside a part, but spans many lines. */
    long sliver() {
        return part / 64;
    }

    private static void startThread(Runnable scout) {
        Thread thread = new Thread(scout, "scout");
        thread.setDaemon(true);
        // If it runs out of memory, the reader still reads that part itself.
        thread.setUncaughtExceptionHandler((failed, problem) -> {});
        thread.start();
    }
}
