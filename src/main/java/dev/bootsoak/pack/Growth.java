package dev.bootsoak.pack;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A measure to set against the work done, over several boots.
 *
 * @param tolerance the growth put down to jitter
 * @param slope the growth expected for each unit of work
 * @param span how many times the base count the top count must be
 * @param resolution the slowest leak, for each unit of work, that a fixed cost must rule out
 * @param when what a boot must satisfy to be used
 * @param capacity how much there is to lose
 * @param ceiling a bound for a plot to draw
 * @param explains the rules whose failures are symptoms of a leak
 */
public record Growth(
        Name measure,
        Name work,
        Expr tolerance,
        Expr slope,
        Expr span,
        Expr resolution,
        Expr when,
        @Nullable Expr capacity,
        @Nullable Expr ceiling,
        List<Name> explains,
        String token,
        String fix,
        Unit unit,
        Unit workUnit) {

    public record Unit(String one, String many) {}
}
