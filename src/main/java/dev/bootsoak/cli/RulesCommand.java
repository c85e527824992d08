package dev.bootsoak.cli;

import dev.bootsoak.pack.Growth;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.pack.Spelling;
import dev.bootsoak.report.RuleListing;
import dev.bootsoak.rules.PackChoice;
import dev.bootsoak.rules.Setup;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "rules",
        description = "List the rules and parameters, or explain one rule.",
        exitCodeList = {"0:done", ExitCode.COULD_NOT_RUN_HELP})
final class RulesCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(paramLabel = "RULE", arity = "0..1", description = "A rule's name, or its token from a report.")
    private @Nullable String rule;

    @Mixin
    private PackOptions packs = new PackOptions();

    @Mixin
    private ListingOptions listing = new ListingOptions();

    RulesCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        Setup setup = packs.load();
        listing.output().checkIsNoInput(setup, List.of());
        PackChoice choice = setup.choice();
        List<Pack> certain = choice.forced() ? Pack.withIncludes(choice.packs()) : List.of();
        RuleListing rules = new RuleListing(
                choice.loaded(),
                certain.stream().map(Pack::name).toList(),
                setup.parameters().resolve(choice.loaded(), certain));
        List<Rule> all = setup.rules();
        List<Rule> chosen = rule == null ? all : named(stem(rule, choice.loaded()), all);
        listing.write(
                console, colour -> rule == null ? rules.overview() : rules.explain(chosen), () -> rules.json(chosen));
        return ExitCode.PASS;
    }

    private static String stem(String token, List<Pack> packs) {
        String stem = token.replaceFirst("[^\\w.-].*", "");
        for (Growth growth :
                packs.stream().flatMap(pack -> pack.growths().stream()).toList()) {
            if (growth.token().equals(stem)) {
                throw new UsageException("'" + stem + "' comes from comparing boots, not from a rule. " + growth.fix());
            }
        }
        return stem;
    }

    static List<Rule> named(String stem, List<Rule> all) {
        List<Rule> found = all.stream()
                .filter(rule -> rule.name().local().equals(stem)
                        || rule.name().toString().equals(stem))
                .toList();
        if (found.isEmpty()) {
            String suggestion = Spelling.suggestion(
                    stem, all.stream().map(rule -> rule.name().local()).toList());
            throw new UsageException("unknown rule '" + stem + "'"
                    + (suggestion.isEmpty() ? "; 'bootsoak rules' lists them" : suggestion));
        }
        return found;
    }
}
