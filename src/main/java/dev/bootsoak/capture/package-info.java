/** From bytes to clean, numbered lines. */
@NullMarked
package dev.bootsoak.capture;

import org.jspecify.annotations.NullMarked;
