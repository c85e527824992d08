/** Judges the series of one boot's samples, and attributes their leaks. It holds numbers, and no English. */
@NullMarked
package dev.bootsoak.leaks;

import org.jspecify.annotations.NullMarked;
