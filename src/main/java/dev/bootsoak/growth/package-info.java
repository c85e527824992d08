/** From several boots to fixed cost or leak. */
@NullMarked
package dev.bootsoak.growth;

import org.jspecify.annotations.NullMarked;
