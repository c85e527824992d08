package dev.bootsoak.pack;

/** A pack or template cannot be loaded, or a parameter cannot be set. The message is written for the user. */
public final class PackException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    public PackException(String message) {
        super(message);
    }

    public PackException(Place place, String message) {
        this(place + ": " + message);
    }
}
