package dev.bootsoak.capture;

import java.nio.charset.StandardCharsets;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/** Removes from a raw line what a terminal would not show: escape sequences, control bytes and invalid UTF-8. */
public final class Cleaner {
    /** ECMA-48: a control sequence, a command string such as a window title, or a short escape. */
    private static final Pattern ESCAPE =
            Pattern.compile("\\e(?:\\[[0-?]*+[ -/]*+(?:[@-~]|$)|\\][^\\a\\e]*+(?:\\a|\\e\\\\)|[()#%][0-~]|[78=>c])");

    private static final char UNDECODABLE = '\uFFFD';

    private Cleaner() {}

    public static Line clean(byte[] bytes, int start, int end, long number, long index, boolean terminated) {
        String decoded = new String(bytes, start, end - start, StandardCharsets.UTF_8);
        if (isPrintableAscii(bytes, start, end)) {
            return new Line(number, index, decoded, terminated, Line.Damage.NONE);
        }
        String raw = decoded.indexOf('\u001b') < 0
                ? decoded
                : ESCAPE.matcher(decoded).replaceAll("");
        if (StringUtils.isAsciiPrintable(raw)) {
            return new Line(number, index, raw, terminated, Line.Damage.NONE);
        }
        StringBuilder text = new StringBuilder(raw.length());
        Line.Damage damage = Line.Damage.fresh();
        for (int i = 0; i < raw.length(); i++) {
            char next = raw.charAt(i);
            if (next == '\b') {
                text.setLength(Math.max(0, text.length() - 1));
            } else if (next == '\t' || !isNoise(next)) {
                text.append(next);
            } else {
                damage.noise().set(text.length());
                if (next == 0) {
                    damage.nul().set(text.length());
                }
            }
        }
        return new Line(number, index, text.toString(), terminated, damage);
    }

    private static boolean isPrintableAscii(byte[] bytes, int start, int end) {
        for (int at = start; at < end; at++) {
            if (bytes[at] < ' ' || bytes[at] > '~') {
                return false;
            }
        }
        return true;
    }

    /** Format characters include the byte-order mark that {@code cat} leaves in the middle of a file. */
    private static boolean isNoise(char character) {
        return Character.isISOControl(character)
                || (character > '~' && (character == UNDECODABLE || Character.getType(character) == Character.FORMAT));
    }
}
