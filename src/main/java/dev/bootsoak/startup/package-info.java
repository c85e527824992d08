/** Stores models that the build compiled, so that a run does not have to compile them. */
@NullMarked
package dev.bootsoak.startup;

import org.jspecify.annotations.NullMarked;
