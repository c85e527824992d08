/** Starts boots, watches their logs, and ends them. */
@NullMarked
package dev.bootsoak.run;

import org.jspecify.annotations.NullMarked;
