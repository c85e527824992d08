package dev.bootsoak.synth;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import org.hipparchus.fraction.BigFraction;

/**
 * What a synthetic boot is like. Equal recipes give equal logs.
 *
 * @param leak the frames lost in each round
 * @param noise the standard deviation of the loss, and of each value of a series
 * @param seed unsigned
 */
public record Recipe(
        long rounds,
        long fixed,
        BigFraction leak,
        double noise,
        long seed,
        List<String> faults,
        int samples,
        List<SeriesRecipe> series) {
    public Recipe(long rounds, long fixed, BigFraction leak, double noise, long seed, List<String> faults) {
        this(rounds, fixed, leak, noise, seed, faults, 0, List.of());
    }

    /** Noise never makes the loss negative, because that would be a fault. */
    public long lost() {
        BigFraction leaked = leak.multiply(rounds);
        long whole = leaked.getNumerator().divide(leaked.getDenominator()).longValueExact();
        return Math.max(0, Math.addExact(Math.addExact(fixed, whole), Math.round(noise * random().nextGaussian())));
    }

    /** {@link Random} is the one generator whose sequence Java specifies. Its first values follow nearby seeds, so they are mixed. */
    Random random() {
        return new Random(mix(mix(seed) + rounds));
    }

    /** The options that give this recipe. */
    String options() {
        StringBuilder options = new StringBuilder("--rounds " + rounds + " --fixed " + fixed);
        if (leak.signum() != 0) {
            options.append(" --leak ").append(leak.getNumerator()).append('/').append(leak.getDenominator());
        }
        if (noise != 0) {
            options.append(" --noise ")
                    .append(BigDecimal.valueOf(noise).stripTrailingZeros().toPlainString());
        }
        options.append(" --seed ").append(Long.toUnsignedString(seed));
        faults.forEach(fault -> options.append(" --fault ").append(fault));
        if (!series.isEmpty()) {
            options.append(" --samples ").append(samples);
        }
        series.forEach(counter -> options.append(" --series ").append(counter.option()));
        return options.toString();
    }

    private static long mix(long value) {
        long spread = (value ^ (value >>> 32)) * 0x9E3779B97F4A7C15L;
        return spread ^ (spread >>> 29);
    }
}
