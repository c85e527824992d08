/** Builds a Linux guest around a user's modules and command, and hunts its leaks under QEMU. */
@NullMarked
package dev.bootsoak.guest;

import org.jspecify.annotations.NullMarked;
