package dev.bootsoak.pack.load;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.bootsoak.pack.Name;
import dev.bootsoak.pack.Pack;
import dev.bootsoak.pack.TextFiles;
import dev.bootsoak.pack.Value;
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
    void aPartSharesTheNamesOfItsPack() throws IOException {
        String part = write("more", "event late = \"late\"\nrule second {\nforbid early\n}");
        String top =
                write("top", "pack top\npart \"more.rules\"\nevent early = \"early\"\nrule first {\nforbid late\n}");
        Pack pack = loader.load(top);

        assertThat(pack.rules()).extracting(rule -> rule.name().toString()).containsExactly("top.first", "top.second");
        assertThat(pack.rules().get(1).place().file()).isEqualTo(part);
        assertThat(loader.files()).containsExactly(Path.of(top), Path.of(part));
        assertThat(loader.textOf(pack)).contains("rule first", "rule second");
    }

    @Test
    void aPartMustExistAndCannotLoadMore() throws IOException {
        String top = write("top", "pack top\npart \"more.rules\"");

        assertThatThrownBy(() -> loader.load(top)).hasMessageStartingWith(top + ":2:6: cannot read pack");
        String part = write("more", "part \"more.rules\"");
        assertThatThrownBy(() -> loader.load(top)).hasMessage(part + ":1:1: 'part' belongs in the pack's first file");
    }

    @Test
    void aCopyOfABuiltInPackFindsItsPartsAndHasTheSameText() throws IOException {
        Pack stored = loader.load("vibeos");
        PackLoader other = new PackLoader(16);
        Path file = Files.writeString(folder.resolve("copy.rules"), TextFiles.resource(Pack.class, "vibeos.rules"));
        Pack copy = other.load(file.toString());

        assertThat(copy.rules()).hasSameSizeAs(stored.rules());
        assertThat(other.textOf(copy)).isEqualTo(loader.textOf(stored));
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
