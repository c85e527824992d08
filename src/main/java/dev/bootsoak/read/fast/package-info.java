/** Every shortcut of the reader. Without them, the results are the same. */
@NullMarked
package dev.bootsoak.read.fast;

import org.jspecify.annotations.NullMarked;
