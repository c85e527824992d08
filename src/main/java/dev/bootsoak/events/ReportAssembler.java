package dev.bootsoak.events;

import dev.bootsoak.pack.Name;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Map;
import java.util.function.Consumer;

/** Makes one occurrence of each multi-line report, and passes all other occurrences straight on. */
final class ReportAssembler {
    /** CPUs can interleave their reports, so an older one stays open for a while. */
    private static final int MOST_OPEN = 4;

    private final Map<Name, ReportShape> shapes;
    private final Consumer<Occurrence> next;

    /** Newest first. */
    private final Deque<OpenReport> open = new ArrayDeque<>();

    ReportAssembler(Map<Name, ReportShape> shapes, Consumer<Occurrence> next) {
        this.shapes = shapes;
        this.next = next;
    }

    /** While a report is open, every line counts, so none may be filtered out. */
    boolean isOpen() {
        return !open.isEmpty();
    }

    /** Gives a message to the newest report. Call it before {@link #accept}, so that no report reads its own headline. */
    void read(Message message) {
        while (!open.isEmpty() && open.getLast().isTooOld()) {
            next.accept(open.removeLast().close());
        }
        open.forEach(OpenReport::growOld);
        if (!open.isEmpty() && open.getFirst().read(message)) {
            next.accept(open.removeFirst().close());
        }
    }

    void accept(Occurrence occurrence, Message message) {
        for (OpenReport report : open) {
            if (report.absorb(occurrence)) {
                return;
            }
        }
        ReportShape shape = shapes.get(occurrence.event());
        if (shape == null) {
            next.accept(occurrence);
            return;
        }
        open.addFirst(new OpenReport(occurrence, message, shape));
        if (open.size() > MOST_OPEN) {
            next.accept(open.removeLast().close());
        }
    }

    void closeAll() {
        while (!open.isEmpty()) {
            next.accept(open.removeLast().close());
        }
    }
}
