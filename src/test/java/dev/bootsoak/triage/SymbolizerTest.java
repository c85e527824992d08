package dev.bootsoak.triage;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.Programs;
import dev.bootsoak.rules.Course.Address;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SymbolizerTest {
    private static final List<Address> ADDRESSES =
            List.of(new Address(1, BigInteger.valueOf(0x4000000), null), new Address(2, BigInteger.ONE, null));

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(strings = {"addr2line", "llvm-addr2line"})
    void eitherToolNamesAnAddress(String tool) throws Exception {
        Files.createSymbolicLink(folder.resolve(tool), Programs.require(tool));
        Path source = Files.writeString(folder.resolve("k.c"), "\nvoid crash_here(void) {}\n");
        Path elf = folder.resolve("-k $(x).elf");
        Process compiler = new ProcessBuilder(
                        Programs.require("cc").toString(),
                        "-g",
                        "-nostdlib",
                        "-static",
                        "-Wl,-Ttext=0x4000000,-e,crash_here",
                        "-o",
                        elf.toString(),
                        source.toString())
                .start();
        assertThat(compiler.waitFor()).isZero();

        assertThat(new Symbolizer(elf, folder.toString(), tool).name(ADDRESSES))
                .extracting(Address::symbol)
                .containsExactly("crash_here at " + source + ":2", "not in " + elf.getFileName());
    }

    @Test
    void aFileThatIsNoImageIsNamed() throws IOException {
        Path text = Files.writeString(folder.resolve("k.c"), "void crash_here(void) {}\n");
        Symbolizer symbolizer =
                new Symbolizer(text, Programs.require("addr2line").getParent().toString());

        assertThat(symbolizer.name(ADDRESSES)).isEqualTo(ADDRESSES);
        assertThat(symbolizer.problem().orElseThrow()).contains("cannot read " + text);
    }

    @Test
    void withNoToolItSaysSoAndKeepsTheAddresses() throws IOException {
        Symbolizer symbolizer = new Symbolizer(Files.createFile(folder.resolve("k.elf")), folder.toString());

        assertThat(symbolizer.name(ADDRESSES)).isEqualTo(ADDRESSES);
        assertThat(symbolizer.problem().orElseThrow()).contains("addr2line is not installed");
    }
}
