package dev.bootsoak.capture;

/** A log cannot be read, or is past a limit. The message names it, and is written for the user. */
public final class LogException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public LogException(String message) {
        super(message);
    }
}
