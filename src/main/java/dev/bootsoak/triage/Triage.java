package dev.bootsoak.triage;

import dev.bootsoak.rules.BootResult;
import java.util.List;

/**
 * What {@code triage} adds to a report, beside the context and symbols in the boots themselves.
 *
 * @param examplesOnly whether to show one boot of each group in full, and not every red boot
 * @param notes what could not be done
 */
public record Triage(List<Group> groups, boolean examplesOnly, List<Difference> differences, List<String> notes) {
    public boolean showsInFull(BootResult boot) {
        return !examplesOnly
                || boot.findings().isEmpty()
                || groups.stream().anyMatch(group -> group.example().equals(boot));
    }
}
