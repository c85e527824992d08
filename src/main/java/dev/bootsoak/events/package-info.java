/** From lines to boots, each a bounded tally of the events that the packs declare. */
@NullMarked
package dev.bootsoak.events;

import org.jspecify.annotations.NullMarked;
