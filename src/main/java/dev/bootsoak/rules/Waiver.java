package dev.bootsoak.rules;

import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/** A finding that a known issue accepts. It is shown, and does not fail its boot. */
public record Waiver(
        Finding finding, String reason, @Nullable LocalDate expires) {}
