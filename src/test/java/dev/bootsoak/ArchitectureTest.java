package dev.bootsoak;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;

import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class ArchitectureTest {
    private static final List<String> LAYERS = List.of(
            "dev.bootsoak.grammar",
            "dev.bootsoak.pack",
            "dev.bootsoak.capture",
            "dev.bootsoak.events",
            "dev.bootsoak.rules",
            "dev.bootsoak.growth",
            "dev.bootsoak.selftest",
            "dev.bootsoak.synth",
            "dev.bootsoak.triage",
            "dev.bootsoak.receipt",
            "dev.bootsoak.report",
            "dev.bootsoak",
            "dev.bootsoak.run",
            "dev.bootsoak.cli");
    private static final JavaClasses MAIN = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("dev.bootsoak");

    static IntStream lowerLayers() {
        return IntStream.range(0, LAYERS.size() - 1);
    }

    @ParameterizedTest
    @MethodSource("lowerLayers")
    void importsPointOnlyBackAlongThePipeline(int layer) {
        noClasses()
                .that()
                .resideInAPackage(LAYERS.get(layer))
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(LAYERS.subList(layer + 1, LAYERS.size()).toArray(String[]::new))
                .check(MAIN);
    }

    @Test
    void everyPackageIsALayer() {
        noClasses()
                .should()
                .resideOutsideOfPackages(LAYERS.toArray(String[]::new))
                .check(MAIN);
    }

    @Test
    void noAntlrTypeGetsPastTheBuilders() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.bootsoak.grammar")
                .and()
                .haveNameNotMatching(
                        "dev.bootsoak.pack.(\\w+Builder|PackParser|SyntaxErrors|Literals|Braces|Scope)(\\$.*)?")
                .and()
                .haveNameNotMatching("dev.bootsoak.events.LineParser(\\$.*)?")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage("org.antlr..", "dev.bootsoak.grammar")
                .check(MAIN);
    }

    @Test
    void picocliStaysInTheCommandLine() {
        noClasses()
                .that()
                .resideOutsideOfPackage("dev.bootsoak.cli")
                .should()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(MAIN);
    }
}
