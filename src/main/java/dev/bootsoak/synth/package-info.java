/** Synthetic logs, written from a template. */
@NullMarked
package dev.bootsoak.synth;

import org.jspecify.annotations.NullMarked;
