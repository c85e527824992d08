package dev.bootsoak.rules;

import dev.bootsoak.pack.Growth;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A point that a boot gives to a growth check.
 *
 * @param capacity how much there was to lose, if known
 */
public record Sample(
        Growth growth,
        BigFraction work,
        BigFraction value,
        @Nullable BigFraction capacity) {}
