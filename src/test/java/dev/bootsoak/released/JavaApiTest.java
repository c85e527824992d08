package dev.bootsoak.released;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.reflect.Executable;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.platform.commons.support.ReflectionSupport;

/** A program that was compiled against a release links against every later one. */
public final class JavaApiTest {
    @Test
    void everyReleasedSignatureIsStillThere() throws IOException {
        List<String> released = Files.readAllLines(Path.of("src/test/resources/released-api.txt")).stream()
                .filter(line -> !line.startsWith("#"))
                .toList();
        Set<String> today = released.stream()
                .map(line -> line.substring(0, line.indexOf(' ')))
                .distinct()
                .flatMap(JavaApiTest::signatures)
                .collect(Collectors.toSet());

        assertThat(released)
                .isNotEmpty()
                .filteredOn(line -> !today.contains(line))
                .isEmpty();
    }

    /** Prints the lines of the signature file for the named classes. */
    public static void main(String[] classes) {
        Arrays.stream(classes).flatMap(JavaApiTest::signatures).sorted().forEach(System.out::println);
    }

    private static Stream<String> signatures(String name) {
        Class<?> type = ReflectionSupport.tryToLoadClass("dev.bootsoak." + name)
                .toOptional()
                .orElse(void.class);
        Stream<String> members = Stream.of(
                        Arrays.stream(type.getDeclaredConstructors()).map(Executable::toGenericString),
                        Arrays.stream(type.getDeclaredMethods()).map(Executable::toGenericString),
                        Arrays.stream(type.getDeclaredFields()).map(Field::toGenericString))
                .flatMap(each -> each);
        String kind = (Modifier.isPublic(type.getModifiers()) ? "public extends " : "hidden ") + type.getSuperclass();
        return Stream.concat(Stream.of(kind), members)
                .filter(member ->
                        member.startsWith("public ") && !member.matches(".*\\.(equals|hashCode|toString)\\(.*"))
                .map(member -> name + " "
                        + member.replaceAll("public |final |dev\\.bootsoak\\.|java\\.(lang|util)\\.", "")
                                .replace(name + ".", ""));
    }
}
