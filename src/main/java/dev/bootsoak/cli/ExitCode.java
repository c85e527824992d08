package dev.bootsoak.cli;

import dev.bootsoak.rules.Verdict;

/** What the process tells its caller. */
final class ExitCode {
    static final int PASS = 0;
    static final int FAIL = 1;
    static final int COULD_NOT_RUN = 2;
    static final int INCONCLUSIVE = 3;

    static final String COULD_NOT_RUN_HELP =
            "2:could not run: usage, an unreadable file, a bad pack, input past a limit";

    private ExitCode() {}

    static int of(Verdict verdict) {
        return switch (verdict) {
            case PASS -> PASS;
            case FAIL -> FAIL;
            case INCONCLUSIVE -> INCONCLUSIVE;
        };
    }
}
