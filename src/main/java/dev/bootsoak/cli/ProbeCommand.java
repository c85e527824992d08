package dev.bootsoak.cli;

import dev.bootsoak.guest.Probe;
import java.util.concurrent.Callable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

@Command(
        name = "probe",
        description =
                "Print a shell script that samples Linux's memory on a board, in virtme-ng or over ssh. Its first lines say how to use it.",
        exitCodeList = {"0:done", ExitCode.COULD_NOT_RUN_HELP})
final class ProbeCommand implements Callable<Integer> {
    private final Console console;

    @Mixin
    private Output output = new Output();

    ProbeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        output.write(console, Probe.script());
        return ExitCode.PASS;
    }
}
