package dev.bootsoak.rules;

import java.util.Locale;

/** The answer for a boot or a whole run, from best to worst. */
public enum Verdict {
    PASS,
    /** Nothing failed, but the evidence allows no verdict. */
    INCONCLUSIVE,
    FAIL;

    public Verdict worse(Verdict other) {
        return compareTo(other) >= 0 ? this : other;
    }

    public String label() {
        return name().toLowerCase(Locale.ROOT);
    }
}
