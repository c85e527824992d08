package dev.bootsoak.cli;

import dev.bootsoak.Bootsoak;
import dev.bootsoak.rules.Setup;
import dev.bootsoak.run.CommandTemplate;
import dev.bootsoak.run.Plan;
import dev.bootsoak.run.Runner;
import dev.bootsoak.run.Schedule;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "run",
        description = "Boot at each round count, judge the logs as they arrive, and compare them.",
        customSynopsis = "bootsoak run --rounds N,N [OPTIONS] -- COMMAND...")
final class RunCommand implements Callable<Integer> {
    private static final int MOST_BOOTS = 10_000;
    private static final int DEFAULT_BUDGET = 30;

    private final Console console;

    @Parameters(
            paramLabel = "COMMAND",
            arity = "1..*",
            description =
                    "Boots the guest, with no shell. {rounds}, {seed} and {log} are filled in. Without {log}, its standard output is the log.")
    private List<String> command = new ArrayList<>();

    @Option(names = "--rounds", paramLabel = "N", split = ",", description = "The round counts, as in 120,12000.")
    private List<Long> rounds = new ArrayList<>();

    @Option(names = "--repeat", paramLabel = "N", description = "Boots at each count. Default: ${DEFAULT-VALUE}.")
    private int repeat = 1;

    @Option(names = "--jobs", paramLabel = "N", description = "Boots at a time. Default: ${DEFAULT-VALUE}.")
    private int jobs = 1;

    @Option(names = "--timeout", paramLabel = "SECONDS", description = "For each boot. Default: ${DEFAULT-VALUE}.")
    private int timeout = 900;

    @Option(
            names = "--grace",
            paramLabel = "SECONDS",
            description = "How long a finished guest may stay on. Default: ${DEFAULT-VALUE}.")
    private int grace = 5;

    @Option(
            names = "--out",
            paramLabel = "DIR",
            description = "Each run makes its folder here. Default: ${DEFAULT-VALUE}.")
    private Path out = Path.of("bootsoak-runs");

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The first boot's seed; it rises by one. Default: ${DEFAULT-VALUE}.")
    private long seed = 1;

    @Option(names = "--until-conclusive", description = "Add the boots that the comparison asks for.")
    private boolean untilConclusive;

    @Option(
            names = "--max-boots",
            paramLabel = "N",
            description = "Its budget of boots. Default: " + DEFAULT_BUDGET + ".")
    private @Nullable Integer maxBoots;

    @Option(
            names = "--max-time",
            paramLabel = "SECONDS",
            description = "Its budget of time. Default: the timeout for each of those boots.")
    private @Nullable Long maxTime;

    @Mixin
    private PackOptions packs = new PackOptions();

    @Mixin
    private ReportOptions reporting = new ReportOptions();

    RunCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Plan plan = new Plan(
                template(),
                schedule(),
                (int) within("--jobs", jobs, 1, MOST_BOOTS),
                Duration.ofSeconds(within("--timeout", timeout, 1, Integer.MAX_VALUE)),
                Duration.ofSeconds(within("--grace", grace, 0, Integer.MAX_VALUE)),
                out,
                within("--seed", seed, 0, Long.MAX_VALUE - MOST_BOOTS));
        Setup setup = packs.load();
        Bootsoak bootsoak = reporting.prepare(setup, List.of(), Stream.of());
        reporting.checkIsWritable();
        return reporting.deliver(console, new Runner(plan, setup, bootsoak, console::tell).run());
    }

    private CommandTemplate template() {
        CommandTemplate template = new CommandTemplate(List.copyOf(command));
        boolean takesRounds = template.uses(CommandTemplate.ROUNDS);
        if (rounds.isEmpty() && (takesRounds || untilConclusive)) {
            throw new UsageException("give the round counts, as in --rounds 120,12000");
        }
        if (!rounds.isEmpty() && !takesRounds) {
            console.tell("bootsoak: the command holds no {rounds}, so nothing tells the guest its round count");
        }
        return template;
    }

    private Schedule schedule() {
        rounds.forEach(count -> within("--rounds", count, 1, Long.MAX_VALUE));
        Schedule schedule =
                new Schedule(List.copyOf(rounds), (int) within("--repeat", repeat, 1, MOST_BOOTS), budget());
        long planned = (long) Math.max(1, rounds.size()) * schedule.firstRepeats();
        Schedule.Budget budget = schedule.budget();
        if (planned > (budget == null ? MOST_BOOTS : budget.boots())) {
            throw new UsageException("the run would start with " + planned + " boots, and "
                    + (budget == null ? "the most is " + MOST_BOOTS : "--max-boots is " + budget.boots()));
        }
        return schedule;
    }

    private Schedule.@Nullable Budget budget() {
        if (!untilConclusive) {
            if (maxBoots != null || maxTime != null) {
                throw new UsageException("--max-boots and --max-time are the budget of --until-conclusive");
            }
            return null;
        }
        long boots = within("--max-boots", Objects.requireNonNullElse(maxBoots, DEFAULT_BUDGET), 1, MOST_BOOTS);
        return new Schedule.Budget(
                (int) boots,
                Duration.ofSeconds(
                        maxTime == null ? boots * timeout : within("--max-time", maxTime, 1, Long.MAX_VALUE)));
    }

    private static long within(String option, long value, long least, long most) {
        if (value < least || value > most) {
            throw new UsageException(option + " must be " + (value < least ? "at least " + least : "at most " + most)
                    + ", not " + value);
        }
        return value;
    }
}
