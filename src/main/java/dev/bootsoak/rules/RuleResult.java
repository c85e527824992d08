package dev.bootsoak.rules;

/** The outcome of one rule on one boot. */
public record RuleResult(String pack, String rule, Outcome outcome) {}
