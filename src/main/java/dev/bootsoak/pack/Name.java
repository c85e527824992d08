package dev.bootsoak.pack;

import org.jspecify.annotations.Nullable;

/**
 * The name of something that a pack declares. Two packs may use the same local name.
 *
 * @param hash worked out once, because each event of a log is looked up by its name a dozen times
 */
public record Name(String pack, String local, int hash) {
    public Name(String pack, String local) {
        this(pack, local, 31 * pack.hashCode() + local.hashCode());
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Name that && hash == that.hash && local.equals(that.local) && pack.equals(that.pack);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return pack + "." + local;
    }
}
