package dev.bootsoak.read.samples;

import java.util.List;

/**
 * The samples of one boot.
 *
 * @param runs those that the command judges
 * @param unjudged how many others there were
 */
public record Samples(List<SampleRun> runs, int unjudged) {
    public static final Samples NONE = new Samples(List.of(), 0);
}
