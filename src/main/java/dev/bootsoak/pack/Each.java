package dev.bootsoak.pack;

import org.jspecify.annotations.Nullable;

/** What a check or measure repeats over: each occurrence of an event, or each value of its key field. */
public record Each(Name event, @Nullable String key) {}
