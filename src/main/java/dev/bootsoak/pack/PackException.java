package dev.bootsoak.pack;

/** A pack or template cannot be loaded, or a parameter cannot be set. The message is written for the user. */
public final class PackException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String problem;

    public PackException(String message) {
        super(message);
        this.problem = message;
    }

    public PackException(Place place, String message) {
        super(place + ": " + message);
        this.problem = message;
    }

    /** The message without its place. */
    public String problem() {
        return problem;
    }
}
