/** Proof that each rule can fire. */
@NullMarked
package dev.bootsoak.selftest;

import org.jspecify.annotations.NullMarked;
