/** The options that judging takes, and the result records that it gives. These are in the Java API. */
@NullMarked
package dev.bootsoak.rules;

import org.jspecify.annotations.NullMarked;
