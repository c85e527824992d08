/** Compares builds by their JSON reports: one against a baseline, or many in order. It holds numbers, and no English. */
@NullMarked
package dev.bootsoak.history;

import org.jspecify.annotations.NullMarked;
