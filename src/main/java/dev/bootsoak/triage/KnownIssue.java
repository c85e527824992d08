package dev.bootsoak.triage;

import dev.bootsoak.rules.Finding;
import java.time.LocalDate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One accepted finding. It matches if all that it names does.
 *
 * @param number its position in its file, from 1
 * @param contains words that every failure in the finding must have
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
                    + (expired
                            ? "expired on " + issue.expires
                            : "matches nothing" + (issue.contains == null ? "" : ", or only a part of a finding"))
                    + ": " + issue.reason;
        }
    }

    boolean matches(Finding finding) {
        return (rule == null || rule.equals(finding.rule()) || rule.equals(finding.declaredAs()))
                && (token == null || token.equals(finding.token()))
                && (contains == null
                        || finding.allVariants(asWholeWords(contains).asPredicate()));
    }

    /** So that "slub.c:12" does not accept slub.c:1234. */
    private static Pattern asWholeWords(String text) {
        return Pattern.compile("(?:(?<!\\w)|(?!\\w))" + Pattern.quote(text) + "(?:(?<!\\w)|(?!\\w))");
    }

    boolean isExpired(LocalDate today) {
        return expires != null && today.isAfter(expires);
    }
}
