package dev.bootsoak.judge;

import dev.bootsoak.rules.BootResult;
import java.util.List;

/** A boot's result, and the points that it gives to a comparison. */
public record Judgement(BootResult result, List<Sample> samples) {}
