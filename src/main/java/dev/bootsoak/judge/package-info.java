/** From the events of a boot to its verdict. */
@NullMarked
package dev.bootsoak.judge;

import org.jspecify.annotations.NullMarked;
