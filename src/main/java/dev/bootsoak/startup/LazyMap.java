package dev.bootsoak.startup;

import java.util.AbstractMap;
import java.util.AbstractSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** An unmodifiable map over lists of its keys and values, which reads the keys at the first lookup, and a value at its own. */
final class LazyMap<K, V> extends AbstractMap<K, V> {
    private final List<K> keys;
    private final LazyList<V> values;
    private volatile @Nullable Map<K, Integer> places;

    LazyMap(List<K> keys, LazyList<V> values) {
        this.keys = keys;
        this.values = values;
    }

    private Map<K, Integer> places() {
        Map<K, Integer> known = places;
        if (known == null) {
            known = new HashMap<>(2 * keys.size());
            for (int i = 0; i < keys.size(); i++) {
                known.put(keys.get(i), i);
            }
            places = known;
        }
        return known;
    }

    @Override
    public @Nullable V get(@Nullable Object key) {
        Integer place = places().get(key);
        return place == null ? null : values.get(place);
    }

    @Override
    public V getOrDefault(@Nullable Object key, V otherwise) {
        V value = get(key);
        return value == null ? otherwise : value;
    }

    @Override
    public boolean containsKey(@Nullable Object key) {
        return places().containsKey(key);
    }

    @Override
    public int size() {
        return keys.size();
    }

    @Override
    public Set<Entry<K, V>> entrySet() {
        return new AbstractSet<>() {
            @Override
            public Iterator<Entry<K, V>> iterator() {
                return new LazyList<>(keys.size(), i -> Map.entry(keys.get(i), values.get(i))).iterator();
            }

            @Override
            public int size() {
                return keys.size();
            }
        };
    }
}
