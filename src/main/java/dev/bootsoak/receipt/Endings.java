package dev.bootsoak.receipt;

import dev.bootsoak.capture.LogSource;
import dev.bootsoak.rules.BootResult;
import dev.bootsoak.rules.Doubt;
import dev.bootsoak.rules.Evidence;
import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Judgement;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What a boot's ending means for its verdict. A boot that ended badly gives no sample to a comparison. */
final class Endings {
    /** Stands where a finding names its pack. */
    private static final String SOURCE = "run";

    /** The measure that answers the {rounds} of a command. */
    private static final String ROUNDS = "rounds";

    private Endings() {}

    /** Gives the last boot anew. */
    static Judgement apply(Verification.Verified verified, List<Judgement> boots) {
        Judgement last = boots.get(boots.size() - 1);
        Receipt.End end = verified.end();
        return switch (end.how()) {
            case FINISHED -> unlessShort(last, verified.receipt().rounds());
            case EXITED ->
                Objects.equals(end.exitStatus(), 0)
                        ? unlessShort(last, verified.receipt().rounds())
                        : failed(
                                last,
                                "command_failed",
                                "The command exited with status " + end.exitStatus() + ".",
                                "Read its messages, if it left any: they are beside the log, in a file that ends in "
                                        + LogSource.STDERR + ".");
            case TIMEOUT ->
                failed(
                        last,
                        "boot_timed_out",
                        "The boot had not finished after " + verified.receipt().timeoutSeconds() + " s.",
                        "Read the end of the log for a hang. If the guest was still working, raise --timeout. If it was done, say so with 'finished' in its pack.");
            case FATAL ->
                boots.stream().allMatch(boot -> boot.result().findings().isEmpty())
                        ? doubted(last, "the boot was ended for a fatal finding, so it did not run to its end")
                        : last;
            case OUT_OF_TIME -> cutShort(last, "the run's time was spent before this boot had finished");
            case INTERRUPTED -> cutShort(last, "the run was interrupted before this boot had finished");
            case COULD_NOT_START -> cutShort(last, "the command could not start");
        };
    }

    /** A guest that caps its rounds would rule out less than the soak was meant to. */
    private static Judgement unlessShort(Judgement boot, @Nullable Long asked) {
        BigDecimal done = boot.result().measure(ROUNDS).orElse(null);
        return asked != null && done != null && done.compareTo(BigDecimal.valueOf(asked)) < 0
                ? doubted(boot, "the guest was asked for " + asked + " rounds, and did " + done.toPlainString())
                : boot;
    }

    static Judgement doubted(Judgement boot, String why) {
        BootResult result = boot.result();
        List<Doubt> doubts = Stream.concat(Stream.of(new Doubt(Doubt.LOG, why, null)), result.doubts().stream())
                .toList();
        return new Judgement(result.with(result.findings(), doubts, result.waived()), List.of());
    }

    /** The kernel is not blamed for what it had no time to print. */
    private static Judgement cutShort(Judgement boot, String why) {
        BootResult result = boot.result();
        return doubted(
                new Judgement(result.with(Findings.of(result).shown, result.doubts(), result.waived()), List.of()),
                why);
    }

    /** What the log shows comes first. What it merely lacks follows from the ending. */
    private static Judgement failed(Judgement boot, String token, String message, String fix) {
        BootResult result = boot.result();
        Findings findings = Findings.of(result);
        List<Finding> shown = new ArrayList<>(findings.shown);
        List<Evidence> lastLine = findings.absent.stream()
                .flatMap(finding -> finding.evidence().stream())
                .filter(line -> line.role() == Evidence.Role.LAST_LINE || line.role() == Evidence.Role.NEAR_MISS)
                .limit(1)
                .toList();
        shown.add(new Finding(
                token, token, SOURCE, token, null, message, fix, 1, null, lastLine, List.of(), List.of(message)));
        findings.absent.forEach(finding -> shown.add(finding.under(token)));
        return new Judgement(result.with(List.copyOf(shown), result.doubts(), result.waived()), List.of());
    }

    /** The causes that a line shows, and those that are about an absence, each with its symptoms. */
    private record Findings(List<Finding> shown, List<Finding> absent) {
        static Findings of(BootResult boot) {
            List<Finding> shown = new ArrayList<>();
            List<Finding> absent = new ArrayList<>();
            List<Finding> family = shown;
            for (Finding finding : boot.findings()) {
                if (finding.causedBy() == null) {
                    family = finding.line() == null ? absent : shown;
                }
                family.add(finding);
            }
            return new Findings(List.copyOf(shown), List.copyOf(absent));
        }
    }
}
