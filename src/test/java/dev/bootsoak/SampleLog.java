package dev.bootsoak;

import java.util.ArrayList;
import java.util.List;

/** Writes a VibeOS boot for a test to damage. */
public final class SampleLog {
    public static final String WRITE = "[HW][SYS] write(ring3): ";
    public static final String TASK_EXIT = "[SCHED] task pid=" + hex(31) + " exited code=" + hex(0);
    public static final long FREE = 100_000;
    public static final long CACHED = 1_820;

    private SampleLog() {}

    public static String hex(long value) {
        return String.format("0x%016x", value);
    }

    /** The three markers, as a person would type them. */
    public static String typed(long rounds, long lost) {
        return "FRAMES_AT_USERLAND_START=" + FREE + "\nSTRESS_OK rounds=" + rounds + "\nFRAMES_AT_USERLAND_DONE="
                + (FREE - lost - 30) + " cache_resident=30\n";
    }

    public static String done(long lost) {
        return "[MM] FRAMES_AT_USERLAND_DONE=" + hex(FREE - CACHED - lost) + " cache_resident=" + hex(CACHED);
    }

    /** A healthy boot, with LF line ends. */
    public static String boot(long rounds, long lost) {
        long free = FREE - CACHED - lost;
        List<String> lines = new ArrayList<>(List.of(
                "firmware: starting",
                "[BOOT] VibeOS UEFI Bootloader M2",
                "[HW] early init: loading GDT",
                "[MM] SWAP_ROUNDTRIP swap round trip OK",
                "[BOOT] BOOT_OK",
                "[BOOT] USERLAND_START",
                "[MM] FRAMES_AT_USERLAND_START=" + hex(FREE),
                WRITE + "STRESS_SEED 7",
                WRITE + "one " + WRITE + "line"));
        for (int pid = 8; pid < 12; pid++) {
            lines.add("[SCHED] task pid=" + hex(pid) + " exited code=" + hex(pid % 3));
        }
        lines.addAll(List.of(
                WRITE + "STRESS_OK rounds=" + rounds,
                "[SCHED] all user tasks retired; kernel task continues",
                done(lost),
                "[MM] SWAP MUSTBEZERO double_free=" + hex(0) + " out_of_range=" + hex(0) + " slot_leaked=" + hex(0),
                "[MM] SWAP slots=" + hex(2048) + " allocated=" + hex(0) + " peak=" + hex(1),
                "[MM] RECLAIM scans=" + hex(0) + " freed_clean=" + hex(0) + " freed_anon=" + hex(3),
                "[CONSOLE] MUSTBEZERO bad_unlocks=" + hex(0) + " stuck=" + hex(0) + " stuck_owner=" + hex(-1),
                "[BOOT] USERLAND_DONE",
                "vibeos> meminfo",
                "[MEM] bytes total=" + hex(110_000L * 4096) + " free=" + hex(free * 4096) + " reserved=" + hex(4096),
                "[MEM] frames free=" + hex(free) + " allocated=" + hex(110_000 - free - CACHED - 91) + " reserved="
                        + hex(1) + " page-table=" + hex(90) + " cache=" + hex(CACHED),
                "[MEM] MUSTBEZERO frames_leaked=" + hex(0) + " rmap_mismatch=" + hex(0) + " rmap_peak=" + hex(5120),
                "[CLI] Halt requested"));
        return String.join("\n", lines) + "\n";
    }

    /** A boot whose frames were counted while the stress run went on. */
    public static String sampledEarly(long rounds, long lost) {
        String ok = WRITE + "STRESS_OK rounds=" + rounds + "\n";
        return boot(rounds, lost).replace(ok, "").replace("[BOOT] USERLAND_DONE\n", "[BOOT] USERLAND_DONE\n" + ok);
    }

    /** The number of the first line that holds the text. */
    public static long lineOf(String log, String text) {
        return log.substring(0, log.indexOf(text))
                        .chars()
                        .filter(c -> c == '\n')
                        .count()
                + 1;
    }
}
