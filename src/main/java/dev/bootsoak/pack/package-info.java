/** The immutable model of a rule pack, and the loader that checks one. */
@NullMarked
package dev.bootsoak.pack;

import org.jspecify.annotations.NullMarked;
