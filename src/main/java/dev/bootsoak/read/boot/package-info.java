/** Gathers events into splats, tallies and boots. */
@NullMarked
package dev.bootsoak.read.boot;

import org.jspecify.annotations.NullMarked;
