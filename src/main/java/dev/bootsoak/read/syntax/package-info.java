/** The log grammar: the prefixes and atoms of one line. */
@NullMarked
package dev.bootsoak.read.syntax;

import org.jspecify.annotations.NullMarked;
