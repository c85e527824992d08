package dev.bootsoak.capture;

/**
 * The start of a line, from which a {@link LineScanner} can go on.
 *
 * @param offset in the log's text, after its byte-order mark
 * @param number as {@link LineScanner#number} counts
 * @param index as {@link LineScanner#index} counts
 */
public record Mark(long offset, long number, long index) {}
