package dev.bootsoak.guest;

import dev.bootsoak.run.RunException;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/**
 * What a hunt runs in its guest.
 *
 * @param files programs, data and folders, which the guest gets under the paths that they have on the host
 * @param setup shell text that runs once, after the modules are loaded
 * @param command is run once a round
 */
public record Load(
        List<Module> modules, List<Path> files, @Nullable String setup, List<String> command) {
    /** The arguments are one text, as the kernel takes them. */
    public record Module(Path file, String arguments) {
        /** The file is the longest run of leading words that names one, so that its path may hold spaces. */
        public static Module parse(String text) {
            for (int end = text.length(); end > 0; end = text.lastIndexOf(' ', end - 1)) {
                if (new File(text.substring(0, end)).isFile()) {
                    return new Module(
                            Path.of(text.substring(0, end)), text.substring(end).strip());
                }
            }
            throw new RunException(
                    "cannot read the module " + StringUtils.substringBefore(text.strip(), ' ') + ": no such file");
        }

        /** The name that the kernel prints. */
        String name() {
            return StringUtils.substringBefore(String.valueOf(file.getFileName()), ".ko")
                    .replace('-', '_');
        }
    }
}
