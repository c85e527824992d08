package dev.bootsoak.selftest;

import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.Rule;
import dev.bootsoak.selftest.Proof.Status;
import java.util.ArrayList;
import java.util.List;

/** The self-test of some packs: of their own rules and tables, and not those that they include. */
public record SelfTest(List<String> packs, boolean mutated, List<Proof> proofs, List<TableProof> tables) {
    public static SelfTest run(List<Pack> packs, boolean mutate) {
        List<Proof> proofs = new ArrayList<>();
        List<TableProof> tables = new ArrayList<>();
        for (Pack pack : packs) {
            ExampleRunner runner = new ExampleRunner(pack);
            pack.rules().forEach(rule -> proofs.add(prove(runner, rule, mutate)));
            pack.sampling().tables().forEach(table -> tables.add(TableProof.of(pack, table, mutate)));
        }
        return new SelfTest(packs.stream().map(Pack::name).toList(), mutate, List.copyOf(proofs), List.copyOf(tables));
    }

    private static Proof prove(ExampleRunner runner, Rule rule, boolean mutate) {
        Proof plain = new Proof(
                rule,
                rule.examples().stream()
                        .map(example -> runner.run(rule, example))
                        .toList(),
                0,
                List.of());
        // An example that is wrong already would seem to notice every mutant.
        if (!mutate || plain.status() != Status.PROVED) {
            return plain;
        }
        List<Mutant> mutants = Mutator.of(rule);
        List<Mutant> survivors = mutants.stream()
                .filter(mutant -> rule.examples().stream()
                        .allMatch(example -> runner.run(mutant.rule(), example).isAsExpected()))
                .toList();
        return new Proof(rule, plain.runs(), mutants.size(), survivors);
    }

    /** A run that proved no rule and no table has shown nothing. Every proved rule has a mutant. */
    public boolean passed() {
        return count(Status.PROVED) + tables.size() > 0
                && provedTables() == tables.size()
                && count(Status.BROKEN) + count(Status.NO_FAILING_EXAMPLE) + survivors() == 0;
    }

    public long count(Status status) {
        return proofs.stream().filter(proof -> proof.status() == status).count();
    }

    public long provedTables() {
        return tables.stream().filter(table -> table.status() == Status.PROVED).count();
    }

    public int examples() {
        return proofs.stream().mapToInt(proof -> proof.runs().size()).sum()
                + tables.stream()
                        .mapToInt(proof -> proof.table().examples().size())
                        .sum();
    }

    public int mutants() {
        return proofs.stream().mapToInt(Proof::mutants).sum()
                + tables.stream().mapToInt(TableProof::mutants).sum();
    }

    public int survivors() {
        return proofs.stream().mapToInt(proof -> proof.survivors().size()).sum()
                + tables.stream().mapToInt(proof -> proof.survivors().size()).sum();
    }
}
