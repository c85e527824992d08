package dev.bootsoak.report;

/** Keeps text from a log or a file name from acting on a terminal or a CI runner, or from starting a line of its own. */
public final class Printable {
    private Printable() {}

    /** Shows what would act as an escape such as {@code \x1b}. The result is also valid in XML. */
    public static String of(String text) {
        StringBuilder shown = new StringBuilder();
        text.codePoints().forEach(character -> {
            if (acts(character)) {
                shown.append(String.format(character <= 0xff ? "\\x%02x" : "\\u%04x", character));
            } else {
                shown.appendCodePoint(character);
            }
        });
        // A GitHub runner takes this for a command anywhere in a line.
        return shown.toString().replace("##[", "##\\x5b");
    }

    /** The same for a whole line, at whose start a GitHub runner takes "::" for a command. */
    static String line(String text) {
        String shown = of(text);
        return shown.replace('\u00a0', ' ').stripLeading().startsWith("::")
                ? shown.replaceFirst(":", "\\\\x3a")
                : shown;
    }

    private static boolean acts(int character) {
        return switch (Character.getType(character)) {
            case Character.CONTROL -> character != '\t';
            case Character.FORMAT, Character.LINE_SEPARATOR, Character.PARAGRAPH_SEPARATOR, Character.SURROGATE -> true;
            default -> character == 0xFFFE || character == 0xFFFF;
        };
    }
}
