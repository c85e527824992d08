package dev.bootsoak.pack;

import org.jspecify.annotations.Nullable;

/** The name of something that a pack declares. Two packs may use the same local name. */
public record Name(String pack, String local) {
    @Override
    public String toString() {
        return pack + "." + local;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Name that && local.equals(that.local) && pack.equals(that.pack);
    }

    @Override
    public int hashCode() {
        return 31 * pack.hashCode() + local.hashCode();
    }
}
