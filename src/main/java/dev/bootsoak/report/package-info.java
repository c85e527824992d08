/** The result of a run, and one renderer for each format. */
@NullMarked
package dev.bootsoak.report;

import org.jspecify.annotations.NullMarked;
