package dev.bootsoak.pack;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Reads an immutable model that the build compiled, which takes a cold JVM a fraction of the time of compiling it. A
 * snapshot lies in the jar with the classes that wrote it, so it has no version and is never a user's input.
 *
 * <p>It holds a count, that many ints, and UTF-8 text. The ints describe one object after another: a {@link Kind}, a
 * count, and that many operands. Most operands are the indexes of earlier objects, of which the first is null.
 */
public final class Snapshot {
    enum Kind {
        STRING,
        INT,
        LONG,
        BOOLEAN,
        INTS,
        LONGS,
        FRACTION,
        CLASS,
        ENUM,
        RECORD,
        LIST,
        SET,
        MAP
    }

    private static final int LONGEST_NAME = 24;
    private static final Kind[] KINDS = Kind.values();

    private final int[] code;
    private final String text;
    private final List<@Nullable Object> objects = new ArrayList<>();
    private final Map<Class<?>, Constructor<?>> constructors = new HashMap<>();

    private Snapshot(byte[] bytes) {
        ByteBuffer buffer = ByteBuffer.wrap(bytes);
        code = new int[buffer.getInt()];
        buffer.asIntBuffer().get(code);
        int textStart = Integer.BYTES * (code.length + 1);
        text = new String(bytes, textStart, bytes.length - textStart, StandardCharsets.UTF_8);
    }

    /** Reads the snapshot that lies beside the class of its type. */
    public static <T extends Record> T read(Class<T> type) {
        try (InputStream in = type.getModule().getResourceAsStream(pathFor(type))) {
            if (in == null) {
                throw new IllegalStateException("the built-in packs are not compiled; run 'mvn process-classes'");
            }
            return type.cast(new Snapshot(in.readAllBytes()).root());
        } catch (IOException | ReflectiveOperationException problem) {
            throw new IllegalStateException(problem);
        }
    }

    static String pathFor(Class<?> type) {
        return type.getName().replace('.', '/') + ".snapshot";
    }

    private Object root() throws ReflectiveOperationException {
        objects.add(null);
        for (int at = 0; at < code.length; at += 2 + code[at + 1]) {
            objects.add(decode(KINDS[code[at]], at + 2, at + 2 + code[at + 1]));
        }
        return Objects.requireNonNull(objects.get(objects.size() - 1));
    }

    private Object decode(Kind kind, int from, int to) throws ReflectiveOperationException {
        return switch (kind) {
            case STRING -> string(code[from], code[from + 1]);
            case INT -> code[from];
            case LONG -> longAt(from);
            case BOOLEAN -> code[from] == 1;
            case INTS -> Arrays.copyOfRange(code, from, to);
            case LONGS -> longs(from, to);
            case FRACTION ->
                new BigFraction(new BigInteger((String) object(from)), new BigInteger((String) object(from + 1)));
            case CLASS -> Class.forName((String) object(from));
            case ENUM -> ((Class<?>) object(from)).getEnumConstants()[code[from + 1]];
            case RECORD -> constructor((Class<?>) object(from), to - from - 1).newInstance(objects(from + 1, to));
            case LIST -> List.of(objects(from, to));
            case SET -> Set.of(objects(from, to));
            case MAP -> map(from, to);
        };
    }

    /** Names from two snapshots are compared all the time, which is quickest if they are one object. */
    private String string(int start, int end) {
        String string = text.substring(start, end);
        return string.length() <= LONGEST_NAME ? string.intern() : string;
    }

    private Object object(int at) {
        return Objects.requireNonNull(objects.get(code[at]));
    }

    private Object[] objects(int from, int to) {
        Object[] found = new Object[to - from];
        for (int at = from; at < to; at++) {
            found[at - from] = objects.get(code[at]);
        }
        return found;
    }

    private long longAt(int at) {
        return ((long) code[at] << Integer.SIZE) | Integer.toUnsignedLong(code[at + 1]);
    }

    private long[] longs(int from, int to) {
        long[] longs = new long[(to - from) / 2];
        for (int i = 0; i < longs.length; i++) {
            longs[i] = longAt(from + 2 * i);
        }
        return longs;
    }

    private Map<Object, Object> map(int from, int to) {
        Map<Object, Object> map = new LinkedHashMap<>();
        for (int at = from; at < to; at += 2) {
            map.put(object(at), object(at + 1));
        }
        return Collections.unmodifiableMap(map);
    }

    /** No record of the model has two constructors of one length. */
    private Constructor<?> constructor(Class<?> type, int length) {
        if (!constructors.containsKey(type)) {
            for (Constructor<?> each : type.getDeclaredConstructors()) {
                if (each.getParameterCount() == length) {
                    each.setAccessible(true);
                    constructors.put(type, each);
                }
            }
        }
        return Objects.requireNonNull(constructors.get(type));
    }
}
