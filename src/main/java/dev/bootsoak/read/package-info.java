/** From clean lines to boots, through the subpackages {@code syntax}, {@code match}, {@code repair} and {@code boot}. */
@NullMarked
package dev.bootsoak.read;

import org.jspecify.annotations.NullMarked;
