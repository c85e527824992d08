package dev.bootsoak.triage;

import dev.bootsoak.rules.Finding;
import java.time.LocalDate;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.ObjectUtils;
import org.jspecify.annotations.Nullable;

/**
 * One accepted finding. It matches if all that it names does.
 *
 * @param number its position in its file, from 1
 * @param contains words that every failure in the finding must have
 * @param expires the last day on which it applies
 * @param counter the name of a counter whose growth it accepts, in place of a finding
 */
public record KnownIssue(
        int number,
        @Nullable String rule,
        @Nullable String token,
        @Nullable String contains,
        String reason,
        @Nullable LocalDate expires,
        @Nullable String counter) {

    /** An entry that had no effect. */
    public record Stale(KnownIssue issue, boolean expired) {
        public String describe() {
            return "known issue " + issue.number + " ("
                    + ObjectUtils.firstNonNull(issue.token, issue.rule, issue.counter) + ") "
                    + (expired
                            ? "expired on " + issue.expires
                            : "matches nothing" + (issue.contains == null ? "" : ", or only a part of a finding"))
                    + ": " + issue.reason;
        }
    }

    public boolean matches(Finding finding) {
        return counter == null
                && (rule == null || rule.equals(finding.rule()) || rule.equals(finding.declaredAs()))
                && (token == null || token.equals(finding.token()))
                && (contains == null
                        || finding.allVariants(asWholeWords(contains).asPredicate()));
    }

    /** With {@code contains}, each site that gains must be in that code, or a second leak could hide in the same cache. */
    public boolean matchesCounter(String name, List<String> sites) {
        return name.equals(counter)
                && (contains == null
                        || (!sites.isEmpty()
                                && sites.stream()
                                        .allMatch(asWholeWords(contains).asPredicate())));
    }

    /** So that "slub.c:12" does not accept slub.c:1234. */
    private static Pattern asWholeWords(String text) {
        return Pattern.compile("(?:(?<!\\w)|(?!\\w))" + Pattern.quote(text) + "(?:(?<!\\w)|(?!\\w))");
    }

    public boolean isExpired(LocalDate today) {
        return expires != null && today.isAfter(expires);
    }
}
