package dev.bootsoak.startup;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import nl.jqno.equalsverifier.EqualsVerifier;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Java's own linking is the reference: a class must do the same before and after. */
class DesugarTest {
    private static final String SOURCE = """
            import java.util.*;
            import java.util.concurrent.Callable;
            import java.util.function.*;

            public class Sample implements Callable<List<Object>> {
                public record All(boolean z, byte b, char c, short s, int i, long j, float f, double d, String text) {}

                record Ratio(double value) {}

                interface Greeter {
                    default Supplier<String> greet() { return () -> "hello " + name(); }
                    private String name() { return "you"; }
                }

                private static final class Hidden implements Greeter {
                    private Hidden() {}
                    private long twice(long n) { return 2 * n; }
                    IntSupplier outer() { return Sample::secret; }
                }

                private static int secret() { return 7; }

                @SuppressWarnings({"unchecked", "rawtypes"})
                public List<Object> call() {
                    long wide = 1L << 40;
                    double half = 0.5;
                    List<Object> seen = new ArrayList<>();
                    Supplier<Hidden> make = Hidden::new;
                    Hidden hidden = make.get();
                    Consumer<Object> add = seen::add;
                    LongConsumer dropsALong = hidden::twice;
                    dropsALong.accept(1);
                    add.accept(((IntFunction<Object>) n -> wide + half + n + toString().length() * 0).apply(1));
                    add.accept(((IntToDoubleFunction) hidden::twice).applyAsDouble(3));
                    add.accept(((Function<Integer, Long>) hidden::twice).apply(4));
                    add.accept(((ToLongFunction<Character>) hidden::twice).applyAsLong('a'));
                    add.accept(((ToIntFunction<List<Integer>>) List::size).applyAsInt(List.of(1)));
                    add.accept(((ToLongBiFunction<List<Integer>, Integer>) List::get).applyAsLong(List.of(9), 0));
                    add.accept(((IntFunction<String>) Objects::toString).apply(5));
                    add.accept(((Function<String, Number>) String::length).apply("four"));
                    add.accept(((IntFunction<int[]>) int[]::new).apply(2).length);
                    add.accept(hidden.greet().get());
                    add.accept(hidden.outer().getAsInt());
                    try {
                        ((Function) (Function<String, String>) Objects::toString).apply(1);
                    } catch (ClassCastException expected) {
                        add.accept("cast");
                    }
                    add.accept(new Ratio(Double.NaN).equals(new Ratio(Double.NaN)));
                    add.accept(new Ratio(0.0).equals(new Ratio(-0.0)));
                    return seen;
                }
            }
            """;

    @TempDir
    Path folder;

    @BeforeEach
    void compileTheSample() throws IOException {
        compile(SOURCE);
    }

    @Test
    void lambdasAndRecordsDoWhatTheyDid() throws Exception {
        List<?> before = call();

        desugar();

        assertThat(call()).hasSize(14).isEqualTo(before);
        assertThat(Files.readString(folder.resolve("Sample$Lambda1.class"), StandardCharsets.ISO_8859_1))
                .contains("java/util/function/Supplier");
    }

    @Test
    void aRecordKeepsTheContractOfEquals() throws Exception {
        desugar();

        try (URLClassLoader loader = loader()) {
            EqualsVerifier.forClass(loader.loadClass("Sample$All")).verify();
        }
    }

    @Test
    void aSecondCallChangesNothing() throws Exception {
        desugar();
        List<String> files = files();
        List<?> result = call();

        desugar();

        assertThat(files()).isEqualTo(files);
        assertThat(call()).isEqualTo(result);
    }

    @Test
    void theLambdasOfAnEarlierBuildAreRemoved() throws Exception {
        desugar();
        compile("public class Sample { Runnable only = () -> {}; }");

        desugar();

        assertThat(files()).contains("Sample$Lambda1.class").doesNotContain("Sample$Lambda2.class");
    }

    @Test
    void theBuildHasLinkedTheProductsOwnLambdas() {
        assertThat(Snapshot.class.getNestMembers())
                .anyMatch(Class::isSynthetic)
                .anyMatch(member -> member.getName().endsWith("$Lambda1"));
    }

    private void compile(String source) throws IOException {
        Path file = Files.writeString(folder.resolve("Sample.java"), source);
        assertThat(ToolProvider.getSystemJavaCompiler().run(null, null, null, "--release", "17", file.toString()))
                .isZero();
    }

    private void desugar() throws IOException {
        Desugar.main(new String[] {folder.toString()});
    }

    private URLClassLoader loader() throws IOException {
        return new URLClassLoader(new URL[] {folder.toUri().toURL()});
    }

    private List<?> call() throws Exception {
        try (URLClassLoader loader = loader()) {
            Object sample = loader.loadClass("Sample").getConstructor().newInstance();
            return (List<?>) ((Callable<?>) sample).call();
        }
    }

    private List<String> files() throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.map(file -> file.getFileName().toString()).sorted().toList();
        }
    }
}
