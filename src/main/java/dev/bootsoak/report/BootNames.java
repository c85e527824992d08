package dev.bootsoak.report;

import dev.bootsoak.leaks.RunResult;
import dev.bootsoak.rules.BootResult;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Names boots by their log, adding the boot's number only where a log holds several. */
final class BootNames {
    private final Set<String> withSeveral;

    BootNames(List<BootResult> boots) {
        withSeveral = boots.stream()
                .filter(boot -> boot.boot() > 1)
                .map(BootResult::log)
                .collect(Collectors.toSet());
    }

    String of(BootResult boot) {
        return at(boot, null);
    }

    /** As {@code file:line}, which editors and terminals can follow. */
    String at(BootResult boot, @Nullable Long line) {
        return at(boot.log(), boot.boot(), line);
    }

    String of(RunResult run) {
        return at(run.log(), run.boot(), run.line());
    }

    private String at(String log, int boot, @Nullable Long line) {
        return log + (line == null ? "" : ":" + line) + (withSeveral.contains(log) ? " (boot " + boot + ")" : "");
    }
}
