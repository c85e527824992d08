package dev.bootsoak.pack;

import dev.bootsoak.pack.Snapshot.Kind;
import java.io.IOException;
import java.lang.reflect.Method;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashMap;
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
    /** Each object as its kind, count and operands, with its index. */
    private final Map<List<Integer>, Integer> objects = new LinkedHashMap<>();

    private final Map<String, Integer> offsets = new HashMap<>();
    private final StringBuilder text = new StringBuilder();

    private SnapshotWriter() {}

    /** Puts it where {@link Snapshot#read} looks for it, below the folder of compiled classes. */
    public static void write(Record root, Path classes) throws IOException {
        SnapshotWriter writer = new SnapshotWriter();
        writer.add(root);
        Files.write(classes.resolve(Snapshot.pathFor(root.getClass())), writer.bytes());
    }

    private byte[] bytes() {
        int[] code = objects.keySet().stream()
                .flatMap(List::stream)
                .mapToInt(Integer::intValue)
                .toArray();
        byte[] utf8 = text.toString().getBytes(StandardCharsets.UTF_8);
        ByteBuffer bytes = ByteBuffer.allocate(Integer.BYTES * (code.length + 1) + utf8.length)
                .putInt(code.length);
        Arrays.stream(code).forEach(bytes::putInt);
        return bytes.put(utf8).array();
    }

    private int add(@Nullable Object value) {
        if (value == null) {
            return 0;
        } else if (value instanceof Record record) {
            return addParts(Kind.RECORD, Stream.concat(Stream.of(record.getClass()), components(record)));
        } else if (value instanceof List<?> list) {
            return addParts(Kind.LIST, list.stream());
        } else if (value instanceof Set<?> set) {
            return addParts(Kind.SET, set.stream());
        } else if (value instanceof Map<?, ?> map) {
            return addParts(
                    Kind.MAP, map.entrySet().stream().flatMap(entry -> Stream.of(entry.getKey(), entry.getValue())));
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
            int offset =
                    offsets.computeIfAbsent(string, any -> text.append(string).length() - string.length());
            return add(Kind.STRING, offset, offset + string.length());
        } else if (value instanceof Enum<?> constant) {
            return add(Kind.ENUM, add(constant.getDeclaringClass()), constant.ordinal());
        } else if (value instanceof Integer number) {
            return add(Kind.INT, number);
        } else if (value instanceof Long number) {
            return add(Kind.LONG, halves(number));
        } else if (value instanceof Boolean truth) {
            return add(Kind.BOOLEAN, truth ? 1 : 0);
        } else if (value instanceof int[] numbers) {
            return add(Kind.INTS, numbers);
        } else if (value instanceof long[] numbers) {
            return add(Kind.LONGS, halves(numbers));
        }
        throw new IllegalArgumentException(
                "a snapshot cannot hold a " + value.getClass().getName());
    }

    private int addParts(Kind kind, Stream<?> parts) {
        return add(kind, parts.mapToInt(this::add).toArray());
    }

    private int add(Kind kind, int... operands) {
        List<Integer> code = IntStream.concat(IntStream.of(kind.ordinal(), operands.length), Arrays.stream(operands))
                .boxed()
                .toList();
        return objects.computeIfAbsent(code, any -> objects.size() + 1);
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
