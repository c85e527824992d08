package dev.bootsoak.history;

import static org.assertj.core.api.Assertions.assertThat;

import dev.bootsoak.history.HistoryCalibration.Outcome;
import dev.bootsoak.history.HistoryCalibration.Scenario;
import java.util.Arrays;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class TrackTest {
    @ParameterizedTest
    @CsvSource({
        "false, '',               20 21 19 20 22 20 19 21 20 20",
        "false, '',               20 21 19 20 90 20 19 21 20 20",
        "true,  step@5,           20 21 19 20 22 45 44 46 45 45",
        "true,  step@6,           20 21 19 20 NaN NaN 44 46 45 45",
        "true,  step@9,           20 21 19 20 22 20 19 21 20 45",
        "false, step@3,           45 44 46 20 21 19 20 22",
        "false, step@4 step@8,    20 21 19 20 45 44 46 45 20 21 19 20",
        "true,  step@4 step@8,    20 20 20 20 30 30 30 30 40 40 40 40",
        "true,  drift@0,          20 21 21 23 24 24 26 27 27 29 30 31",
        "true,  drift@8,          20 20 20 20 20 20 20 20 21 23 25 27 29 31 33 35"
    })
    void stepsAndDriftAreFoundAndOneBadNightIsNeither(boolean isWorse, String changes, String values) {
        Track track = Track.of(
                "lost",
                Arrays.stream(values.split(" "))
                        .mapToDouble(Double::parseDouble)
                        .toArray(),
                0.3,
                true);
        assertThat(track.changes().stream()
                        .map(change -> (change.isDrift() ? "drift@" : "step@") + change.at())
                        .collect(Collectors.joining(" ")))
                .isEqualTo(changes);
        assertThat(track.isWorse()).isEqualTo(isWorse);
    }

    @Test
    void theErrorRatesHold() {
        assertThat(HistoryCalibration.share(Scenario.NO_CHANGE, Outcome.OTHER, 2000))
                .isLessThan(0.01);
        assertThat(HistoryCalibration.share(Scenario.STEP_10, Outcome.RIGHT, 2000))
                .isGreaterThanOrEqualTo(0.95);
    }
}
