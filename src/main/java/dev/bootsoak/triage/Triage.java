package dev.bootsoak.triage;

import dev.bootsoak.rules.BootResult;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/**
 * What {@code triage} adds to a report, beside the context and symbols in the boots themselves.
 *
 * @param examplesOnly whether to show one boot of each group in full, and not every red boot
 * @param notes what could not be done
 */
public record Triage(List<Group> groups, boolean examplesOnly, List<Difference> differences, List<String> notes) {
    public boolean showsInFull(BootResult boot) {
        return !shownInFull(List.of(boot)).isEmpty();
    }

    public List<BootResult> shownInFull(List<BootResult> boots) {
        Map<String, List<BootResult>> examplesOfLog =
                groups.stream().map(Group::example).collect(Collectors.groupingBy(BootResult::log));
        return boots.stream()
                .filter(boot -> !examplesOnly
                        || boot.findings().isEmpty()
                        || examplesOfLog.getOrDefault(boot.log(), List.of()).contains(boot))
                .toList();
    }
}
