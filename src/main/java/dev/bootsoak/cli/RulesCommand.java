package dev.bootsoak.cli;

import dev.bootsoak.judge.Judge;
import dev.bootsoak.pack.Growth;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.pack.Suggestions;
import dev.bootsoak.pack.load.BuiltInPacks;
import dev.bootsoak.report.RuleListing;
import dev.bootsoak.rules.Setup;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
        name = "rules",
        description = "List the packs, rules and parameters, or explain one of them.",
        exitCodeList = {"0:done", ExitCode.COULD_NOT_RUN_HELP})
final class RulesCommand implements Callable<Integer> {
    private final Console console;

    @Parameters(
            paramLabel = "RULE|PACK",
            arity = "0..1",
            description = "A rule's name, its token from a report, or a pack's name.")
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
        Judge judge = Judge.forCheck(setup);
        List<Pack> certain = Pack.withIncludes(judge.packs().named());
        RuleListing rules = new RuleListing(
                Stream.concat(
                                judge.loaded().stream(),
                                Stream.of(BuiltInPacks.stored().forReceipts()))
                        .toList(),
                certain.stream().map(Pack::name).toList(),
                judge.parametersUnder(certain));
        // A rule keeps its name, even if a pack has the same one.
        Pack pack = rules.packs().stream()
                .filter(each -> each.name().equals(rule)
                        && judge.rules().stream()
                                .noneMatch(any -> any.name().local().equals(rule)))
                .findFirst()
                .orElse(null);
        if (pack != null) {
            listing.write(console, colour -> rules.describe(pack), () -> rules.json(pack.rules()));
            return ExitCode.PASS;
        }
        List<Rule> chosen = rule == null ? judge.rules() : named(stem(rule, judge.loaded()), judge.rules());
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
            String suggestion = Suggestions.didYouMean(
                    stem, all.stream().map(rule -> rule.name().local()).toList());
            throw new UsageException("unknown rule '" + stem + "'"
                    + (suggestion.isEmpty() ? "; 'bootsoak rules' lists them" : suggestion));
        }
        return found;
    }
}
