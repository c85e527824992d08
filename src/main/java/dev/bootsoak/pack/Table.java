package dev.bootsoak.pack;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A listing that a system prints again and again, such as {@code /proc/slabinfo}.
 *
 * @param events those whose occurrences are rows too
 * @param addsUp whether rows of one name are parts of one number
 * @param bytes how many one unit is, or with a {@code size} or {@code total} column, how many one of that column is
 * @param sitesOf not empty if the rows are no counters, but say who holds the units of these counters
 * @param plumbing regular expressions for the functions that allocate on behalf of their callers
 * @param absent what to say if other tables of the pack were sampled and this one gave no counter
 */
public record Table(
        Name name,
        Place place,
        Map<Role, List<LinePattern>> lines,
        List<Name> events,
        boolean addsUp,
        Growth.Unit unit,
        @Nullable Expr bytes,
        List<Ref> sitesOf,
        List<String> plumbing,
        List<Derived> derived,
        @Nullable Absence absent,
        List<Example> examples) {
    /** The name of the field that gives a sample's work. It is never a counter. */
    public static final String ROUNDS = "rounds";

    public enum Role {
        /** Shows that the table may follow. Until then no line is taken for a row. */
        SIGN,
        /** Opens a listing. */
        HEADER,
        ROW,
        /** A line of the stack under a site. */
        FRAME
    }

    /** The values that a row can read. In a row with no {@link #VALUE}, a number of any other name is a counter. */
    public enum Column {
        NAME,
        /** Tells rows of one name apart. */
        KEY,
        VALUE,
        /** The size of one unit. */
        SIZE,
        /** The size of all the units together. */
        TOTAL,
        /** How many units the count moves at a time, unless it is exact. */
        BATCH,
        /** How many more units there is room for. */
        LEFT,
        FUNCTION,
        OFFSET,
        MODULE;

        public String label() {
            return name().toLowerCase(Locale.ROOT);
        }
    }

    /** One counter of a table, or with no name, all of them. */
    public record Ref(Name table, @Nullable String counter) {
        public boolean names(Name otherTable, String otherCounter) {
            return table.equals(otherTable) && (counter == null || counter.equals(otherCounter));
        }
    }

    /** A counter that no row prints: the sum of the bytes of others. */
    public record Derived(String name, List<Term> terms) {}

    /** If it is optional, a system that never prints the counter has none of it. */
    public record Term(Ref counter, boolean negative, boolean optional) {}

    /** A clause for the headline, and the advice that goes with it. */
    public record Absence(String headline, String advice) {}

    /** A log, and all that the table must read in it, each as {@code name=value,value}. */
    public record Example(Place place, String log, List<String> counters) {}

    public List<LinePattern> lines(Role role) {
        return lines.getOrDefault(role, List.of());
    }

    public boolean listsSites() {
        return !sitesOf.isEmpty();
    }

    public Table withLines(Map<Role, List<LinePattern>> other) {
        return new Table(name, place, other, events, addsUp, unit, bytes, sitesOf, plumbing, derived, absent, examples);
    }
}
