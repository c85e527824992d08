package dev.bootsoak.cli;

import java.util.Locale;

/** The values of {@code --format}. */
enum Format {
    TEXT,
    JSON,
    GATE;

    /** For the commands that give no verdict. */
    boolean isJson(String command) {
        if (this != TEXT && this != JSON) {
            throw new UsageException("'" + command + "' gives no verdict, so it has only the formats text and json");
        }
        return this == JSON;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
