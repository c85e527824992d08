package dev.bootsoak.cli;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.commons.lang3.EnumUtils;
import org.apache.commons.lang3.StringUtils;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The format and destination of a result, and the further files that get it in other formats. */
final class Outputs {
    @Option(names = "--format", paramLabel = "FORMAT", description = "One of ${COMPLETION-CANDIDATES}. Default: text.")
    private Format format = Format.TEXT;

    @Mixin
    private Output output = new Output();

    @Option(
            names = "--also",
            paramLabel = "FORMAT=FILE",
            description = "Also write the result to this file, in this format; repeatable.")
    private List<String> further = new ArrayList<>();

    Format format() {
        return format;
    }

    /** The main one comes last, so that a file that cannot be written leaves no verdict on standard output. */
    List<Map.Entry<Format, Output>> all() {
        List<Map.Entry<Format, Output>> all = new ArrayList<>();
        for (String text : further) {
            Format other = EnumUtils.getEnumIgnoreCase(Format.class, StringUtils.substringBefore(text, '='));
            String file = StringUtils.substringAfter(text, '=');
            if (other == null || file.isEmpty() || file.equals("-")) {
                throw new UsageException("--also takes FORMAT=FILE, as in json=report.json, not '" + text + "'");
            }
            all.add(Map.entry(other, new Output(Path.of(file))));
        }
        all.add(Map.entry(format, output));
        for (int i = 0; i < further.size(); i++) {
            for (int later = i + 1; later < all.size(); later++) {
                all.get(i).getValue().checkDiffersFrom(all.get(later).getValue());
            }
        }
        return all;
    }

    boolean includes(Format wanted) {
        return all().stream().anyMatch(each -> each.getKey() == wanted);
    }

    void forEach(Consumer<Output> action) {
        all().forEach(each -> action.accept(each.getValue()));
    }

    /** The function gives the result in a format, with or without colour. */
    void write(Console console, BiFunction<Format, Boolean, String> render) {
        all().forEach(each -> each.getValue()
                .write(console, render.apply(each.getKey(), each.getValue().wantsColour(console))));
    }
}
