package dev.bootsoak.capture;

import java.util.BitSet;

/** A line as a terminal would show it, with a memory of where it was damaged. Offsets are between characters. */
public final class Line {
    private final long number;
    private final long index;
    private final String text;
    private final boolean terminated;
    private final Scars scars;

    /** The offsets at which noise was removed, at which that noise held a NUL, and at which two parts were joined. */
    record Scars(BitSet noise, BitSet nul, BitSet joints) {
        /** Shared, so never changed. */
        static final Scars NONE = fresh();

        static Scars fresh() {
            return new Scars(new BitSet(0), new BitSet(0), new BitSet(0));
        }
    }

    Line(long number, long index, String text, boolean terminated, Scars scars) {
        this.number = number;
        this.index = index;
        this.text = text;
        this.terminated = terminated;
        this.scars = scars;
    }

    public long number() {
        return number;
    }

    /** Counts every line, also those that share a number. */
    public long index() {
        return index;
    }

    public String text() {
        return text;
    }

    /** Whether a line end followed, and not the end of the file. */
    public boolean isTerminated() {
        return terminated;
    }

    public boolean hasNoise(int first, int last) {
        return any(scars.noise, first, last);
    }

    public boolean hasNul(int first, int last) {
        return any(scars.nul, first, last);
    }

    public boolean hasJoint(int first, int last) {
        return any(scars.joints, first, last);
    }

    /** A part of this line, continued by the end of a later one. */
    public Line join(int from, int to, Line rest, int restFrom) {
        int joint = to - from;
        Scars joined = new Scars(
                splice(scars.noise.get(from, to + 1), joint, rest.scars.noise, restFrom),
                splice(scars.nul.get(from, to + 1), joint, rest.scars.nul, restFrom),
                scars.joints.get(from, to + 1));
        joined.joints.set(joint);
        return new Line(
                number, index, text.substring(from, to) + rest.text.substring(restFrom), rest.terminated, joined);
    }

    private static BitSet splice(BitSet head, int joint, BitSet rest, int restFrom) {
        rest.stream().filter(at -> at >= restFrom).forEach(at -> head.set(joint + at - restFrom));
        return head;
    }

    private static boolean any(BitSet offsets, int first, int last) {
        return first <= last
                && !offsets.isEmpty()
                && !offsets.get(first, last + 1).isEmpty();
    }
}
