/** The command line. */
@NullMarked
package dev.bootsoak.cli;

import org.jspecify.annotations.NullMarked;
