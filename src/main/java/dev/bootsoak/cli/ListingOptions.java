package dev.bootsoak.cli;

import java.util.function.Function;
import java.util.function.Supplier;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The format and destination of a command that prints text or JSON, and judges no boot. */
final class ListingOptions {
    @Option(names = "--format", paramLabel = "FORMAT", description = "text (the default) or json.")
    private Format format = Format.TEXT;

    @Mixin
    private Output output = new Output();

    Output output() {
        return output;
    }

    /** Writes the JSON, or the text with or without colour. */
    void write(Console console, Function<Boolean, String> text, Supplier<String> json) {
        output.write(console, format.isJson() ? json.get() : text.apply(output.wantsColour(console)));
    }
}
