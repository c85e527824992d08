package dev.bootsoak.rules;

/** What one rule made of one boot, from weakest to strongest. */
public enum Outcome {
    NOT_APPLICABLE,
    PASSED,
    /** A value that the rule needs is unknown. */
    UNKNOWN,
    FAILED;

    public Outcome stronger(Outcome other) {
        return compareTo(other) >= 0 ? this : other;
    }
}
