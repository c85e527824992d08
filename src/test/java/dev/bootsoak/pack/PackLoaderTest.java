package dev.bootsoak.pack;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PackLoaderTest {
    private static final Name CEILING = new Name("soak", "ceiling");

    private final PackLoader loader = new PackLoader(16);

    @TempDir
    Path folder;

    @Test
    void anIncludeIsFoundBesideThePackAndLoadedOnce() throws IOException {
        write("base", "pack base\ninclude soak");
        String top = write("top", "pack top\ninclude base\ninclude \"base.rules\"\ninclude vibeos");

        assertThat(Pack.withIncludes(List.of(loader.load(top))))
                .extracting(Pack::name)
                .containsExactly("soak", "base", "vibeos", "top");
    }

    @Test
    void anIncludeCycleIsShown() throws IOException {
        String a = write("a", "pack a\ninclude b");
        String b = write("b", "pack b\n\ninclude a");

        assertThatThrownBy(() -> loader.load(a))
                .hasMessage(b + ":3:9: these packs include each other: " + a + " -> " + b + " -> " + a);
    }

    @Test
    void nestingHasALimit() throws IOException {
        String top = write("top", "pack top\ninclude vibeos");

        assertThatThrownBy(() -> new PackLoader(2).load(top)).hasMessageContaining("--limit pack-nesting");
    }

    @Test
    void twoPacksCannotShareAName() throws IOException {
        String mine = write("mine", "pack soak\ninclude vibeos");

        assertThatThrownBy(() -> loader.load(mine)).hasMessageContaining("both named 'pack soak'");
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
    void readsAPackAsWindowsSavesIt(String charset) throws IOException {
        String text =
                "\ufeff# mine\r\npack mine\r\nrule r {\r\n\trequire true \r\n\tfails \"\"\"\r\n\t\ta\r\n\t\tb\r\n\t\"\"\"\r\n}";
        Path file = Files.writeString(folder.resolve("mine.rules"), text, Charset.forName(charset));

        assertThat(loader.load(file.toString()).rules().get(0).examples().get(0).log())
                .isEqualTo("a\nb\n");
    }

    @Test
    void keywordsAndInheritedNamesCanBeReused() {
        Pack pack = loader.parse(
                "p", "pack p\ninclude soak\nevent before = \"a {in}\"\nevent start = \"b\"\nmeasure lost = before.in");

        assertThat(pack.reads()).containsOnlyKeys(new Name("p", "before"));
        assertThat(pack.measures().get(0).name()).isEqualTo(new Name("p", "lost"));
    }

    @Test
    void aParameterComesFromTheUserThenAnAppliedPackThenItsDefault() {
        Pack mine = loader.parse("p", "pack p\nuse soak\nset ceiling = 100");
        List<Pack> loaded = Pack.withDependencies(List.of(mine));
        Parameters user = Parameters.parse(Map.of("soak.ceiling", "0x10"), loaded);

        assertThat(Parameters.NONE.resolve(loaded, List.of())).containsEntry(CEILING, Value.Num.of(64));
        assertThat(Parameters.NONE.resolve(loaded, loaded)).containsEntry(CEILING, Value.Num.of(100));
        assertThat(user.resolve(loaded, loaded)).containsEntry(CEILING, Value.Num.of(16));
    }

    private String write(String name, String text) throws IOException {
        return Files.writeString(folder.resolve(name + ".rules"), text).toString();
    }
}
