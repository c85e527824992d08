package dev.bootsoak.packs;

import static dev.bootsoak.Judging.BUILT_IN;
import static dev.bootsoak.LinuxLog.BOOT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.rules.Finding;
import dev.bootsoak.rules.Verdict;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class GenericPackTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "panic: no pages",
                "mounting rootpanic: no pages",
                "[kernel] Panicked at src/trap.rs:72 unknown trap",
                "idle: assertion \"held\" failed"
            })
    void theNetCatchesAnUnknownKernelButNotAProgramOnAKnownOne(String line) {
        assertThat(BUILT_IN.boot("toy 0.1\n" + line + "\n").findings())
                .extracting(Finding::pack)
                .containsExactly("generic");
        assertThat(BUILT_IN.boot(BOOT + line + "\n").verdict()).isEqualTo(Verdict.PASS);
    }

    @Test
    void aRustPanicHasItsPlace() {
        assertThat(BUILT_IN.boot("panicked at src/heap.rs:75:10:\nno memory\n").findings())
                .extracting(Finding::location)
                .containsExactly("src/heap.rs:75");
    }

    @Test
    void twoReasonsAreTwoFindings() {
        assertThat(BUILT_IN.boot("panic: no pages\npanic: lock held\n").findings())
                .hasSize(2);
    }

    @Test
    void aLineThatAnotherPackReportsIsLeftToIt() {
        assertThat(BUILT_IN.boot("E/TC:0   assertion 'r' failed at core/mm/vm.c:70 <vm_map>\n")
                        .tokens())
                .containsExactly("optee_panic");
    }
}
