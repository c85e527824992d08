/** The statistics that tell a fixed cost from a leak. The words for them are in {@code report}. */
@NullMarked
package dev.bootsoak.growth;

import org.jspecify.annotations.NullMarked;
