package dev.bootsoak.pack;

/** The name of something that a pack declares. Two packs may use the same local name. */
public record Name(String pack, String local) {
    @Override
    public String toString() {
        return pack + "." + local;
    }
}
