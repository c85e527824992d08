package dev.bootsoak.startup;

import dev.bootsoak.startup.Snapshot.Kind;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.hipparchus.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Writes a {@link Snapshot} of records, enums, collections and plain values. Equal parts are stored once. */
@SuppressWarnings("EnumOrdinal") // One build makes both the snapshot and its reader.
public final class SnapshotWriter {
    /** Each object as its kind, count and operands, with its place. */
    private final Map<List<Integer>, Integer> objects = new LinkedHashMap<>();

    private final IdentityHashMap<Object, Integer> written = new IdentityHashMap<>();
    private final Map<ByteBuffer, Integer> offsets = new HashMap<>();
    private final ByteArrayOutputStream data = new ByteArrayOutputStream();
    private int length = 1;

    private SnapshotWriter() {}

    /** Puts it where {@link Snapshot#read} looks for it, below the folder of compiled classes. */
    public static void write(Record root, Path classes) throws IOException {
        SnapshotWriter writer = new SnapshotWriter();
        Files.write(classes.resolve(Snapshot.pathFor(root.getClass())), writer.bytes(writer.add(root)));
    }

    private byte[] bytes(int root) {
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * (1 + length) + data.size())
                .putInt(length)
                .putInt(root);
        objects.keySet().forEach(object -> object.forEach(bytes::putInt));
        return bytes.put(data.toByteArray()).array();
    }

    private int add(@Nullable Object value) {
        if (value != null && !written.containsKey(value)) {
            written.put(value, addNew(value));
        }
        return written.getOrDefault(value, 0);
    }

    private int addNew(Object value) {
        if (value instanceof Record record) {
            return addParts(Kind.RECORD, Stream.concat(Stream.of(record.getClass()), components(record)));
        } else if (value instanceof List<?> list) {
            return addParts(Kind.LIST, list.stream());
        } else if (value instanceof Set<?> set) {
            return addParts(Kind.SET, set.stream());
        } else if (value instanceof Map<?, ?> map) {
            return addParts(Kind.MAP, Stream.concat(map.keySet().stream(), map.values().stream()));
        } else if (value instanceof Class<?> type) {
            return addParts(Kind.CLASS, Stream.of(type.getName()));
        } else if (value instanceof BigFraction number) {
            return addParts(
                    Kind.FRACTION,
                    Stream.of(
                            number.getNumerator().toString(),
                            number.getDenominator().toString()));
        }
        return addPlain(value);
    }

    private int addPlain(Object value) {
        if (value instanceof String string) {
            return addData(Kind.STRING, string.getBytes(StandardCharsets.UTF_8));
        } else if (value instanceof char[] chars) {
            ByteBuffer bytes = ByteBuffer.allocate(Character.BYTES * chars.length);
            bytes.asCharBuffer().put(chars);
            return addData(Kind.CHARS, bytes.array());
        } else if (value instanceof Enum<?> constant) {
            return add(Kind.ENUM, add(constant.getDeclaringClass()), constant.ordinal());
        } else if (value instanceof Integer number) {
            return add(Kind.INT, number);
        } else if (value instanceof Long number) {
            return add(Kind.LONG, halves(number));
        } else if (value instanceof Boolean truth) {
            return add(Kind.BOOLEAN, truth ? 1 : 0);

        } else if (value instanceof long[] numbers) {
            return add(Kind.LONGS, halves(numbers));
        }
        throw new IllegalArgumentException(
                "a snapshot cannot hold a " + value.getClass().getName());
    }

    private int addData(Kind kind, byte[] bytes) {
        int offset = offsets.computeIfAbsent(ByteBuffer.wrap(bytes), any -> {
            data.writeBytes(bytes);
            return data.size() - bytes.length;
        });
        return add(kind, offset, bytes.length);
    }

    private int addParts(Kind kind, Stream<?> parts) {
        return add(kind, parts.mapToInt(this::add).toArray());
    }

    private int add(Kind kind, int... operands) {
        List<Integer> code = IntStream.concat(IntStream.of(kind.ordinal(), operands.length), Arrays.stream(operands))
                .boxed()
                .toList();
        return objects.computeIfAbsent(code, any -> {
            length += code.size();
            return length - code.size();
        });
    }

    private static int[] halves(long... numbers) {
        return Arrays.stream(numbers)
                .boxed()
                .flatMapToInt(each -> IntStream.of((int) (each >> Integer.SIZE), each.intValue()))
                .toArray();
    }

    private static Stream<?> components(Record record) {
        return Arrays.stream(record.getClass().getRecordComponents()).map(component -> {
            try {
                Method accessor = component.getAccessor();
                accessor.setAccessible(true);
                return accessor.invoke(record);
            } catch (ReflectiveOperationException problem) {
                throw new IllegalStateException(problem);
            }
        });
    }
}
