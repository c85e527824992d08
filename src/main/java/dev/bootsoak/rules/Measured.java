package dev.bootsoak.rules;

import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;

/**
 * One measure of one boot. An unknown measure has neither a number nor a text.
 *
 * @param name with its key, as in {@code peak[256]}, if it has a value for each
 * @param optional whether the boot may pass without it
 */
public record Measured(
        String name, @Nullable BigDecimal number, @Nullable String text, boolean optional) {
    public boolean isKnown() {
        return number != null || text != null;
    }

    public String showOr(String ifUnknown) {
        if (number != null) {
            return number.toPlainString();
        }
        return text != null ? text : ifUnknown;
    }
}
