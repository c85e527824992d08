package dev.bootsoak.synth;

import dev.bootsoak.pack.PackException;
import dev.bootsoak.pack.Place;
import dev.bootsoak.pack.Suggestions;
import dev.bootsoak.synth.LogTemplate.Piece;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Writes one log from a template, a chunk at a time. */
public final class Synthesizer {
    /** As a serial console ends its lines. */
    private static final String LINE_END = "\r\n";

    private static final int CHUNK = 1 << 16;
    private static final int TURN = LogTemplate.GIVEN.indexOf("turn");
    private static final int RANDOM = LogTemplate.GIVEN.indexOf("random");

    private final Recipe recipe;
    private final Consumer<String> sink;
    private final long[] slots;
    private final Random random;
    private final StringBuilder chunk = new StringBuilder();

    private Synthesizer(LogTemplate template, Recipe recipe, Consumer<String> sink) {
        this.recipe = recipe;
        this.sink = sink;
        this.random = recipe.random();
        this.slots = Arrays.copyOf(new long[] {recipe.rounds(), recipe.lost(), recipe.seed()}, template.variables());
    }

    public static void write(LogTemplate template, Recipe recipe, Consumer<String> sink) {
        recipe.faults().forEach(fault -> checkKnown(template, fault));
        if (!recipe.series().isEmpty()
                && template.steps().stream().noneMatch(step -> step.action() instanceof LogTemplate.Sample)) {
            throw new PackException(template.file() + " has no @sample line, so it cannot print a series");
        }
        Synthesizer synthesizer = new Synthesizer(template, recipe, sink);
        for (LogTemplate.Step step : template.steps().stream()
                .filter(each -> each.runsWith(recipe.faults()))
                .toList()) {
            try {
                synthesizer.run(step.action());
            } catch (ArithmeticException problem) {
                throw new PackException(
                        new Place(template.file(), step.line(), 1), "a number is too large, or divides by zero");
            }
            if (step.action() instanceof LogTemplate.Stop) {
                break;
            }
        }
        sink.accept(synthesizer.chunk.toString());
    }

    private static void checkKnown(LogTemplate template, String fault) {
        if (!template.faults().containsKey(fault)) {
            String suggestion = Suggestions.didYouMean(fault, template.faults().keySet());
            String known = template.faults().isEmpty()
                    ? "none"
                    : String.join(", ", template.faults().keySet());
            throw new PackException("unknown fault '" + fault + "'"
                    + (suggestion.isEmpty() ? "; the template has " + known : suggestion));
        }
    }

    private void run(LogTemplate.Action action) {
        if (action instanceof LogTemplate.Let let) {
            slots[RANDOM] = random.nextInt(Integer.MAX_VALUE);
            slots[let.slot()] = let.value().applyAsLong(slots);
        } else if (action instanceof LogTemplate.Stop stop) {
            append(stop.pieces());
        } else if (action instanceof LogTemplate.Print print) {
            long times = print.times().applyAsLong(slots);
            for (slots[TURN] = 0; slots[TURN] < times; slots[TURN]++) {
                print(print.pieces());
            }
        } else if (action instanceof LogTemplate.Sample sample) {
            for (slots[TURN] = 0; slots[TURN] < recipe.samples(); slots[TURN]++) {
                sample.lines().forEach(this::print);
            }
        }
    }

    private void print(List<Piece> pieces) {
        append(pieces);
        chunk.append(LINE_END);
        if (chunk.length() >= CHUNK) {
            sink.accept(chunk.toString());
            chunk.setLength(0);
        }
    }

    /** The rounds before the current sample. The first is taken before any, and the last after all. */
    private long work() {
        return Math.multiplyExact(recipe.rounds(), slots[TURN]) / Math.max(1, recipe.samples() - 1);
    }

    private String counters() {
        return recipe.series().stream()
                .map(series -> series.name() + "="
                        + Math.max(
                                0,
                                series.at(slots[TURN], work(), recipe.rounds())
                                        + Math.round(recipe.noise() * random.nextGaussian())))
                .collect(Collectors.joining(" "));
    }

    private void append(List<Piece> pieces) {
        slots[RANDOM] = random.nextInt(Integer.MAX_VALUE);
        for (Piece piece : pieces) {
            if (piece instanceof LogTemplate.Text text) {
                chunk.append(text.text());
            } else if (piece instanceof LogTemplate.Figure figure) {
                long value = figure.value().applyAsLong(slots);
                chunk.append(
                        figure.hexDigits() == 0
                                ? Long.toUnsignedString(value)
                                : HexFormat.of().toHexDigits(value, figure.hexDigits()));
            } else if (piece instanceof LogTemplate.Work) {
                chunk.append(work());
            } else if (piece instanceof LogTemplate.Counters) {
                chunk.append(counters());
            } else {
                chunk.append(recipe.options());
            }
        }
    }
}
