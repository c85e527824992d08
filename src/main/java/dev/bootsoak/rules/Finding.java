package dev.bootsoak.rules;

import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A failure of one rule.
 *
 * @param rule the token's stem
 * @param declaredAs the rule's name in its pack, which differs only if the log supplies the stem
 * @param line null for something absent
 * @param count how many failures with this token were folded into it
 * @param causedBy the rule of the finding that explains this one
 * @param variants the different messages and lines that it stands for, up to one more than are worth keeping
 * @param notes what was absent or unreadable, and what other checks of the rule found
 */
public record Finding(
        String rule,
        String declaredAs,
        String pack,
        String token,
        @Nullable Long line,
        String message,
        String fix,
        long count,
        @Nullable String causedBy,
        List<Evidence> evidence,
        List<String> notes,
        List<String> variants) {

    static final int MOST_VARIANTS = 50;

    /** Whether something is true of every failure that this finding stands for. If there are too many to tell, it is not. */
    public boolean allVariants(Predicate<String> test) {
        return variants.size() <= MOST_VARIANTS && variants.stream().allMatch(test);
    }

    public Finding under(@Nullable String cause) {
        return new Finding(rule, declaredAs, pack, token, line, message, fix, count, cause, evidence, notes, variants);
    }

    public Finding with(List<Evidence> otherEvidence) {
        return new Finding(
                rule, declaredAs, pack, token, line, message, fix, count, causedBy, otherEvidence, notes, variants);
    }
}
