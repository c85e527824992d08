/** From the text of a pack to its model: parses, resolves names and checks types. */
@NullMarked
package dev.bootsoak.pack.load;

import org.jspecify.annotations.NullMarked;
