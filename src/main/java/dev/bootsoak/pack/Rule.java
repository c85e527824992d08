package dev.bootsoak.pack;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One defect that a boot can have.
 *
 * @param fatal whether the kernel does not survive it
 * @param voids the measures that mean nothing unless this rule holds
 * @param source the rule as its pack spells it
 */
public record Rule(
        Name name,
        Place place,
        String why,
        String fix,
        boolean fatal,
        List<Name> voids,
        List<Link> links,
        List<Check> checks,
        List<Example> examples,
        String source) {

    /**
     * One way to show the defect.
     *
     * @param fold failures with one token are one finding only if this is the same too
     * @param at the event whose line a finding points at, if not the first line that the condition read
     */
    public record Check(
            Place place,
            @Nullable Each each,
            @Nullable Expr guard,
            Expr condition,
            Template token,
            Template message,
            Template fold,
            @Nullable Name at) {

        /** A {@code forbid} passes when its event never came, where an {@code each} would not apply. */
        public boolean isForbid() {
            return each != null && condition.equals(new Expr.Literal(Value.Bool.FALSE));
        }
    }

    /** When both rules fail and the condition holds, the symptom is shown under the cause. */
    public record Link(Name cause, Name symptom, Expr condition) {}

    /**
     * A log on which the rule must fail, or must not.
     *
     * @param token the token that the failure must carry
     */
    public record Example(
            Place place,
            boolean fails,
            Map<Name, Value> settings,
            String log,
            @Nullable String token) {}
}
