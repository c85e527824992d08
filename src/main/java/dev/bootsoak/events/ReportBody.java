package dev.bootsoak.events;

import java.util.List;

/**
 * What followed the headline of a multi-line report.
 *
 * @param details the lines that gave its location, or that it absorbed
 */
public record ReportBody(List<Spot> details, List<Spot> trace) {
    static final ReportBody NONE = new ReportBody(List.of(), List.of());
}
