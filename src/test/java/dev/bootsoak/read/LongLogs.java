package dev.bootsoak.read;

import static dev.bootsoak.read.RandomLogs.pick;

import dev.bootsoak.LinuxLog;
import dev.bootsoak.SampleLog;
import java.util.List;
import java.util.Random;

/** Random boots, most of whose lines the shortcuts can skip. */
final class LongLogs {
    private static final List<String> LINE_ENDS = List.of("\n", "\r\n", "\r\r\n", "\r", "\n\r");
    static final List<String> RUNS = List.of(
            "[SCHED] task pid=0x%016x exited code=0x0000000000000000",
            "[%5d.000001] e1000: queue 7 is up",
            "[MM] SWAP MUSTBEZERO double_free=0x%016x out_of_range=0x0",
            "[HW][SYS] write(ring3): round %06d",
            "[LOG][WARN] slow tick %06d",
            "[%5d.000001] init (1): drop_caches: 3");
    private static final List<String> FILLER =
            List.of("[   12.%06d] br0: port up", "worker %d idle", "\tqueue\t%x", "  %d");
    private static final List<String> ODD_FILLER =
            List.of("", " \t", " ".repeat(250) + "%d", "x".repeat(505) + " %d", "x".repeat(20_000), "\u001b[1mport %d");
    private static final List<String> AMONG_FILLER = List.of(
            "[   12.%06d] Freeing unused kernel memory: 2612K",
            "[   12.%06d] ACPI: bridge [PCI0] [ASPM MSI] [PNP0303:KBD]",
            "[   12.%06d] idle[ T12] BUG: scheduling while atomic: sh/1/0x00000002",
            "[SCHED] task pid=0x%016x exited code=0x0000000000000000");
    private static final List<String> BREAKS = List.of(
            "[MM] FRAMES_AT_USERLAND_DO[    5.204113] eth0: up",
            "[HW][SYS] write(ring3): STRESS_OK rounds=1[NET] link up",
            "NE=0x17f6a cache_resident=0x71c",
            "[BOOT] VibeOS UEFI Bootloader M2",
            "[    0.000000] Linux version 6.1.0",
            "[    9.100000] BUG: kernel NULL pointer dereference, address: 0000000000000000",
            "");

    private LongLogs() {}

    static String withRuns(Random random) {
        List<String> boot = SampleLog.boot(120, 26).lines().toList();
        String end = pick(LINE_ENDS, random);
        StringBuilder log = new StringBuilder();
        for (String line : boot) {
            log.append(line).append(end);
            if (random.nextInt(6) == 0) {
                log.append(random.nextBoolean() ? pick(BREAKS, random) + end : "");
                log.append(run(random, end));
            }
        }
        log.setLength(random.nextInt(4) == 0 ? random.nextInt(log.length()) : log.length());
        return log.toString();
    }

    static String withFiller(Random random) {
        List<String> boot = (LinuxLog.soak(120, 26) + LinuxLog.OOPS).lines().toList();
        String end = pick(LINE_ENDS, random);
        StringBuilder log = new StringBuilder();
        for (String line : boot) {
            log.append(line).append(end).append(random.nextInt(4) == 0 ? filler(random, end) : "");
        }
        log.append(filler(random, end));
        log.setLength(random.nextInt(4) == 0 ? random.nextInt(log.length()) : log.length());
        return log.toString();
    }

    /** Up to a few buffers of lines that differ in a counter, with now and then a wrong byte or another line end. */
    static String run(Random random, String end) {
        String format = pick(RUNS, random);
        StringBuilder run = new StringBuilder();
        int first = random.nextInt(5000);
        for (int i = random.nextInt(random.nextInt(8) == 0 ? 2500 : 150); i > 0; i--) {
            run.append(format.formatted(first + i)).append(random.nextInt(300) == 0 ? pick(LINE_ENDS, random) : end);
            if (random.nextInt(300) == 0) {
                run.setCharAt(run.length() - 1 - random.nextInt(20), "x [\0f9".charAt(random.nextInt(6)));
            }
        }
        return run.toString();
    }

    /** Lines of many lengths, few of which hold an event, with now and then a wrong byte or another line end. */
    private static String filler(Random random, String end) {
        StringBuilder lines = new StringBuilder();
        for (int i = random.nextInt(random.nextInt(10) == 0 ? 3000 : 40); i > 0; i--) {
            int kind = random.nextInt(40);
            String format = pick(kind == 0 ? ODD_FILLER : kind < 4 ? AMONG_FILLER : FILLER, random);
            lines.append(format.formatted(random.nextInt(1 << random.nextInt(12))));
            lines.append(random.nextInt(200) == 0 ? pick(LINE_ENDS, random) : end);
            if (random.nextInt(300) == 0) {
                lines.insert(random.nextInt(lines.length()), "\0\u001b\u00e9\t\r".charAt(random.nextInt(5)));
            }
        }
        return lines.toString();
    }
}
