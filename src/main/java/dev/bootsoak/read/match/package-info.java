/** Matches the patterns of packs against messages, and reads their values. */
@NullMarked
package dev.bootsoak.read.match;

import org.jspecify.annotations.NullMarked;
