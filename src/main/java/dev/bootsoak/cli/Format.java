package dev.bootsoak.cli;

import java.util.Locale;

/** The values of {@code --format}. */
enum Format {
    TEXT,
    JSON,
    GATE,
    JUNIT,
    MARKDOWN,
    GITHUB,
    HTML;

    /** For the commands that give no verdict on a boot. */
    boolean isJson() {
        if (this != TEXT && this != JSON) {
            throw new UsageException("this command has only the formats text and json");
        }
        return this == JSON;
    }

    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT);
    }
}
