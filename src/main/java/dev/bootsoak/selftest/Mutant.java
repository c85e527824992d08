package dev.bootsoak.selftest;

import dev.bootsoak.pack.Place;
import dev.bootsoak.pack.Rule;

/**
 * A rule with one mistake put in.
 *
 * @param change what the mistake is
 * @param missing the example that would notice it
 */
public record Mutant(Rule rule, Place place, String change, String missing) {}
