/** What a run records beside each log, and what that means for the log's verdict. */
@NullMarked
package dev.bootsoak.receipt;

import org.jspecify.annotations.NullMarked;
