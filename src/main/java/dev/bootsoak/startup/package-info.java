/** Moves work from the start of each run to the build: it stores compiled models, and links lambdas. */
@NullMarked
package dev.bootsoak.startup;

import org.jspecify.annotations.NullMarked;
