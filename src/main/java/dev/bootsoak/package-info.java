/** The Java API: start at {@link dev.bootsoak.Bootsoak}. */
@NullMarked
package dev.bootsoak;

import org.jspecify.annotations.NullMarked;
