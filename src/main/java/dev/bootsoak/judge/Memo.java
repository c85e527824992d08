package dev.bootsoak.judge;

import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Answers that are worked out once for each subject and key. Subjects are told apart by identity, which is quick. */
final class Memo<S, K, V> {
    private final IdentityHashMap<S, Map<@Nullable K, V>> answers = new IdentityHashMap<>();

    /** This is no {@code computeIfAbsent}, because the work may ask this memo for other answers. */
    V get(S subject, @Nullable K key, Supplier<V> work) {
        Map<@Nullable K, V> byKey = answers.computeIfAbsent(subject, any -> new HashMap<>(2));
        V answer = byKey.get(key);
        if (answer == null) {
            answer = work.get();
            byKey.put(key, answer);
        }
        return answer;
    }
}
