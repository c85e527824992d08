package dev.bootsoak.rules;

import java.util.List;

/** A boot's result, and the points that it gives to a comparison. */
public record Judgement(BootResult result, List<Sample> samples) {}
