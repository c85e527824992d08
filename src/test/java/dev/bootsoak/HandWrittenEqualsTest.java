package dev.bootsoak;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import dev.bootsoak.pack.Value;
import java.util.stream.Stream;
import nl.jqno.equalsverifier.EqualsVerifier;
import nl.jqno.equalsverifier.Warning;
import org.hipparchus.fraction.BigFraction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Some records spell out {@code equals}, because a component is slow to compare or to hash. They must not miss a component. */
class HandWrittenEqualsTest {
    static Stream<Class<?>> records() {
        return new ClassFileImporter()
                .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS).importPackages("dev.bootsoak").stream()
                        .filter(type -> type.isRecord()
                                && !type.getMethod("equals", Object.class)
                                        .getModifiers()
                                        .contains(JavaModifier.FINAL))
                        .map(JavaClass::reflect);
    }

    @ParameterizedTest
    @MethodSource("records")
    void equalsUsesEveryComponent(Class<?> type) {
        EqualsVerifier.forClass(type)
                .suppress(Warning.NULL_FIELDS, Warning.STRICT_HASHCODE)
                .withPrefabValues(BigFraction.class, new BigFraction(1, 2), new BigFraction(2, 3))
                .withPrefabValues(Value.class, Value.Num.of(1), new Value.Text("a"))
                .verify();
    }
}
