/** The immutable model of a rule pack. */
@NullMarked
package dev.bootsoak.pack;

import org.jspecify.annotations.NullMarked;
