/** Reads the tables that a system prints again and again into series of numbers. */
@NullMarked
package dev.bootsoak.read.samples;

import org.jspecify.annotations.NullMarked;
