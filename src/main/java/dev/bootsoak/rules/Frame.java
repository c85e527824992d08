package dev.bootsoak.rules;

import org.jspecify.annotations.Nullable;

/**
 * One call of a call trace.
 *
 * @param offset in bytes from the start of the function, if the log gives it
 * @param module null for code that is built in, or if the log does not say
 */
public record Frame(
        String function, @Nullable Long offset, @Nullable String module) {}
