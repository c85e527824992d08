package dev.bootsoak.run;

/** A run cannot go on. The message is written for the user. */
public final class RunException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public RunException(String message) {
        super(message);
    }
}
