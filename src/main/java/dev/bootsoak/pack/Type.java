package dev.bootsoak.pack;

/** The static type of an expression, a field or a parameter. */
public enum Type {
    NUMBER("a number"),
    TEXT("text"),
    CONDITION("true or false"),
    NUMBERS("a list of numbers"),
    TEXTS("a list of words");

    private final String description;

    Type(String description) {
        this.description = description;
    }

    @Override
    public String toString() {
        return description;
    }
}
