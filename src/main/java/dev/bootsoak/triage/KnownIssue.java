package dev.bootsoak.triage;

import dev.bootsoak.rules.Finding;
import java.time.LocalDate;
import org.jspecify.annotations.Nullable;

/**
 * One accepted finding. It matches if all that it names does.
 *
 * @param number its position in its file, from 1
 * @param contains a text that the finding's message must hold
 * @param expires the last day on which it applies
 */
public record KnownIssue(
        int number,
        @Nullable String rule,
        @Nullable String token,
        @Nullable String contains,
        String reason,
        @Nullable LocalDate expires) {

    /** An entry that had no effect. */
    public record Stale(KnownIssue issue, boolean expired) {
        public String describe() {
            return "known issue " + issue.number + " (" + (issue.token != null ? issue.token : issue.rule) + ") "
                    + (expired ? "expired on " + issue.expires : "matches nothing") + ": " + issue.reason;
        }
    }

    boolean matches(Finding finding) {
        return (rule == null || rule.equals(finding.rule()) || rule.equals(finding.declaredAs()))
                && (token == null || token.equals(finding.token()))
                && (contains == null || finding.message().contains(contains));
    }

    boolean isExpired(LocalDate today) {
        return expires != null && today.isAfter(expires);
    }
}
