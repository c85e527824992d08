package dev.bootsoak.startup;

import java.util.AbstractList;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.RandomAccess;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** An unmodifiable list whose elements are made when they are first asked for. Thread-safe, if they are immutable and either of two threads may make one. */
public final class LazyList<T> extends AbstractList<T> implements RandomAccess {
    private final @Nullable Object[] made;
    private final IntFunction<T> maker;

    public LazyList(int size, IntFunction<T> maker) {
        this.made = new Object[size];
        this.maker = maker;
    }

    @Override
    @SuppressWarnings("unchecked") // Only the maker's results are stored.
    public T get(int index) {
        Object element = made[index];
        if (element == null) {
            element = maker.apply(index);
            made[index] = element;
        }
        return (T) element;
    }

    @Override
    public int size() {
        return made.length;
    }

    /** Java cannot inline the calls of the inherited iterator, which makes it slow in the loops over rules. */
    @Override
    public Iterator<T> iterator() {
        return new Iterator<>() {
            private int next;

            @Override
            public boolean hasNext() {
                return next < made.length;
            }

            @Override
            public T next() {
                if (!hasNext()) {
                    throw new NoSuchElementException();
                }
                return get(next++);
            }
        };
    }
}
