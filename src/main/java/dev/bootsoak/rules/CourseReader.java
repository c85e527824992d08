package dev.bootsoak.rules;

import dev.bootsoak.events.Boot;
import dev.bootsoak.events.Row;
import dev.bootsoak.events.Spot;
import dev.bootsoak.pack.Dialect;
import dev.bootsoak.pack.Hints;
import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Template;
import dev.bootsoak.pack.Value;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Works out a boot's {@link Course} from the hints of the packs that applied. */
record CourseReader(Boot boot, List<Pack> packs, Evaluator evaluator) {
    private static final int MOST_ADDRESSES = 40;
    private static final Pattern PLAIN_WORD = Pattern.compile("[\\w./][\\w./+-]*");

    Course read() {
        return new Course(phases(), replay(), backtrace());
    }

    /** A kernel's pack comes after the general one that it builds on, and knows better where that one's phases belong. */
    private List<Course.Phase> phases() {
        Map<Name, Course.Phase> phases = new LinkedHashMap<>();
        for (int i = packs.size() - 1; i >= 0; i--) {
            packs.get(i)
                    .hints()
                    .phases()
                    .forEach(phase -> phases.computeIfAbsent(phase.event(), event -> phase(phase)));
        }
        return List.copyOf(phases.values());
    }

    private Course.Phase phase(Hints.Phase phase) {
        if (!boot.has(phase.event())) {
            return new Course.Phase(phase.name(), null, null);
        }
        Spot spot = boot.tally(phase.event()).rows().get(0).first();
        return new Course.Phase(phase.name(), spot.line(), spot.text());
    }

    private @Nullable String replay() {
        for (Pack pack : packs) {
            for (Hints.Replay replay : pack.hints().replays()) {
                if (evaluator.evaluate(replay.when(), Focus.NONE).isTrue() && isKnown(replay.command())) {
                    return evaluator.render(replay.command(), Focus.NONE, CourseReader::shellWord);
                }
            }
        }
        return null;
    }

    private boolean isKnown(Template command) {
        return command.parts().stream()
                .noneMatch(part -> evaluator.evaluate(part, Focus.NONE).isUnknown());
    }

    /** The log is untrusted, and the command will be pasted into a shell. */
    private static String shellWord(String text) {
        return PLAIN_WORD.matcher(text).matches() ? text : "'" + text.replace("'", "'\\''") + "'";
    }

    private List<Course.Address> backtrace() {
        List<Course.Address> addresses = new ArrayList<>();
        for (Pack pack : packs) {
            for (Name event : pack.dialect().events(Dialect.EventRole.BACKTRACE)) {
                for (Row row : boot.tally(event).rows()) {
                    if (addresses.size() < MOST_ADDRESSES
                            && row.fields().get(Hints.ADDRESS) instanceof Value.Num address) {
                        addresses.add(new Course.Address(
                                row.first().line(), address.exact().getNumerator(), null));
                    }
                }
            }
        }
        return List.copyOf(addresses);
    }
}
