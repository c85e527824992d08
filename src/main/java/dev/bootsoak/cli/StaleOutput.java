package dev.bootsoak.cli;

import dev.bootsoak.capture.LogSource;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;

/**
 * Removes the {@code --output} and {@code --also} files of a command that could not run, so that CI does not publish an earlier verdict. It
 * reads the arguments itself, because they may be what picocli refused.
 */
final class StaleOutput {
    private static final String OPTION = "--output";

    /** How the formats begin. A file that begins otherwise may be a log or a pack, named here by mistake. */
    private static final Pattern RESULT = Pattern.compile(
            "(PASS|FAIL|INCONCLUSIVE|FIRED|NOT FIRED)  |status=|## |::\\w+[ :]|bootsoak: |<\\?xml|<!(?i:doctype)|\\{");

    private static final int BYTES_READ = 64;

    private StaleOutput() {}

    static void remove(List<String> args) {
        List<String> words = new ArrayList<>();
        for (String arg : args.contains("--") ? args.subList(0, args.indexOf("--")) : args) {
            words.addAll(arg.startsWith("--") ? List.of(arg.split("=", 2)) : List.of(arg));
        }
        for (int value = 1; value < words.size(); value++) {
            boolean isFurther = words.get(value - 1).equals("--also");
            if (isFurther || value == words.lastIndexOf(OPTION) + 1) {
                List<String> others = new ArrayList<>(words);
                String name = others.remove(value);
                try {
                    remove(Path.of(isFurther ? StringUtils.substringAfter(name, '=') : name), others);
                } catch (IOException | InvalidPathException problem) {
                    // The command has already failed, and has said why.
                }
            }
        }
    }

    private static void remove(Path file, List<String> otherArguments) throws IOException {
        // A link such as /dev/stdout is not ours to remove.
        if (!Files.isRegularFile(file, LinkOption.NOFOLLOW_LINKS)
                || file.toString().endsWith(LogSource.RECEIPT)) {
            return;
        }
        for (String argument : otherArguments) {
            if (new File(argument).isFile() && Files.isSameFile(Path.of(argument), file)) {
                return;
            }
        }
        byte[] start;
        try (InputStream in = Files.newInputStream(file)) {
            start = in.readNBytes(BYTES_READ);
        }
        if (RESULT.matcher(new String(start, StandardCharsets.UTF_8)).lookingAt()) {
            Files.delete(file);
        }
    }
}
