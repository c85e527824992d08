/** From a boot's events to its verdict. */
@NullMarked
package dev.bootsoak.rules;

import org.jspecify.annotations.NullMarked;
