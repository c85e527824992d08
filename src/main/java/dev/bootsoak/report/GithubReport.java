package dev.bootsoak.report;

import dev.bootsoak.rules.BootResult;
import java.util.stream.Stream;

/** Workflow commands, which GitHub Actions turns into annotations on the log's lines. */
public final class GithubReport {
    private GithubReport() {}

    public static String render(Report report) {
        StringBuilder text = new StringBuilder();
        // A step shows only its first few annotations, so those about the whole run lead, and sound boots get none.
        Stream.concat(Item.aboutTheRun(report).stream(), Item.needingAttention(report).stream())
                .forEach(item -> text.append(annotation(item)));
        String overview = TriageText.overview(report);
        if (!overview.isEmpty()) {
            text.append("::notice title=triage::").append(data(overview)).append('\n');
        }
        return text + "bootsoak: " + (report.verdict().label() + ". " + report.ruleCounts()).strip() + "\n";
    }

    private static String annotation(Item item) {
        String level = switch (item.status()) {
            case FAILED, SYMPTOM, INCONCLUSIVE -> "error";
            case KNOWN -> "warning";
            case PASSED -> "notice";
        };
        BootResult boot = item.boot();
        String file = boot == null ? "" : "file=" + property(boot.log()) + ",";
        String line = item.line() == null ? "" : "line=" + item.line() + ",";
        return "::" + level + " " + file + line + "title=" + property(item.title()) + "::" + data(item.body()) + "\n";
    }

    private static String data(String printable) {
        return printable.replace("%", "%25").replace("\n", "%0A");
    }

    private static String property(String text) {
        return data(Printable.of(text)).replace(":", "%3A").replace(",", "%2C");
    }
}
