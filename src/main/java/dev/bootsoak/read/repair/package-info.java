/** Splits a line into the messages that share it, and joins a cut message to its rest. */
@NullMarked
package dev.bootsoak.read.repair;

import org.jspecify.annotations.NullMarked;
