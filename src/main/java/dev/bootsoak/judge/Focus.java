package dev.bootsoak.judge;

import dev.bootsoak.pack.Value;
import dev.bootsoak.read.boot.Row;
import org.jspecify.annotations.Nullable;

/** The occurrence and the key that an expression is being evaluated for, if any. */
record Focus(@Nullable Row row, @Nullable Key key) {
    static final Focus NONE = new Focus(null, null);

    record Key(String field, Value value) {}
}
