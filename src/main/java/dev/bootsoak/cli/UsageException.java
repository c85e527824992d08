package dev.bootsoak.cli;

/** The command cannot be carried out as given. The message is written for the user. */
final class UsageException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    UsageException(String message) {
        super(message);
    }
}
