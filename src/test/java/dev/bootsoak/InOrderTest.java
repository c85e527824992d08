package dev.bootsoak;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.bootsoak.capture.LogException;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class InOrderTest {
    private final CountDownLatch secondIsDone = new CountDownLatch(1);

    @BeforeEach
    void needsTwoCores() {
        assumeTrue(Runtime.getRuntime().availableProcessors() > 1);
    }

    @Test
    void resultsKeepTheOrderOfTheItems() {
        assertThat(InOrder.map(List.of(1, 2, 3), this::secondFirst)).containsExactly(1, 2, 3);
    }

    @Test
    void theFailureIsThatOfTheEarliestItem() {
        assertThatThrownBy(() -> InOrder.map(List.of(1, 2, 3), item -> {
                    throw new LogException("log " + secondFirst(item));
                }))
                .isInstanceOf(LogException.class)
                .hasMessage("log 1");
    }

    @Test
    void noItemIsBegunAfterAFailure() {
        AtomicInteger begun = new AtomicInteger();

        assertThatThrownBy(() -> InOrder.map(Collections.nCopies(100, "log"), item -> {
                    begun.incrementAndGet();
                    throw new LogException(item);
                }))
                .isInstanceOf(LogException.class);
        assertThat(begun.get()).isBetween(1, InOrder.MOST_THREADS);
    }

    private int secondFirst(int item) {
        if (item == 2) {
            secondIsDone.countDown();
        }
        try {
            assertThat(secondIsDone.await(1, TimeUnit.MINUTES)).isTrue();
        } catch (InterruptedException interrupted) {
            throw new AssertionError(interrupted);
        }
        return item;
    }
}
