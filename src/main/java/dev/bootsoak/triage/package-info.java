/** What helps with a red boot: context, symbols, a baseline, groups and known issues. */
@NullMarked
package dev.bootsoak.triage;

import org.jspecify.annotations.NullMarked;
