package dev.bootsoak.read.match;

/**
 * Where a number was read in its line. Other digits in that place would be read in the same way.
 *
 * @param zerosMayLead whether that also holds for digits that start with a 0, which can be a sign of damage
 */
public record Digits(int start, int end, int radix, boolean zerosMayLead) {}
