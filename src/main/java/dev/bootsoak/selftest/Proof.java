package dev.bootsoak.selftest;

import dev.bootsoak.pack.Rule;
import java.util.List;

/**
 * What the self-test showed of one rule.
 *
 * @param mutants how many were tried
 * @param survivors those that no example noticed
 */
public record Proof(Rule rule, List<ExampleRunner.Run> runs, int mutants, List<Mutant> survivors) {
    public enum Status {
        PROVED,
        /** An example did not do what it says. */
        BROKEN,
        NO_FAILING_EXAMPLE,
        /** No log can prove it, so it counts neither way. */
        ENVIRONMENT
    }

    public Status status() {
        if (!runs.stream().allMatch(ExampleRunner.Run::isAsExpected)) {
            return Status.BROKEN;
        }
        if (rule.environment() != null) {
            return Status.ENVIRONMENT;
        }
        return runs.stream().anyMatch(run -> run.example().fails()) ? Status.PROVED : Status.NO_FAILING_EXAMPLE;
    }
}
