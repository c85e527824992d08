package dev.bootsoak.read.fast;

import dev.bootsoak.capture.LineScanner;
import dev.bootsoak.read.match.Folding;
import java.util.Arrays;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what a {@link Prefilter} said of each folded line. A long log comes from few print statements, so most of its
 * lines cost only a hash.
 *
 * <p>Filler is a line that holds nothing and is not blank. To drop a run of it, this lays out the remembered lines that have
 * the same hashes, and compares all of them with the log at once.
 */
final class FoldedLines {
    private static final int LONGEST_LINE = 512;
    private static final int SHORTEST_BLOCK = 1 << 8;
    private static final int LONGEST_BLOCK = 1 << 13;

    private final Function<byte[], Contents> prefilter;
    private final LineTable table = new LineTable(LONGEST_BLOCK);
    private final FoldedBlock single = new FoldedBlock(LONGEST_LINE + 1);
    private final FoldedBlock block = new FoldedBlock(LONGEST_BLOCK);
    private final byte[] guesses = new byte[LONGEST_BLOCK + LineTable.SHORTEST_COPY];

    private @Nullable LineScanner source;

    /** The block's offset in the source log. */
    private long origin;

    /** The block's line that was asked for last. */
    private int current;

    /** A block is split only at LFs, so the prefilter must call a line with a CR in it unclean. */
    FoldedLines(Function<byte[], Contents> prefilter) {
        this.prefilter = prefilter;
    }

    /** For the line under the log's cursor. */
    Contents search(LineScanner log) {
        int stride = log.stride();
        return stride > 0 && stride <= LONGEST_LINE && moveTo(log, log.start(), stride)
                ? lookUp(block, current)
                : search(log.bytes(), log.start(), log.end());
    }

    /** The bytes hold no CR or LF. */
    Contents search(byte[] bytes, int start, int end) {
        if (end - start > LONGEST_LINE) {
            return prefilter.apply(Folding.foldLowerCase(bytes, start, end));
        }
        single.foldLine(bytes, start, end);
        return lookUp(single, 0);
    }

    private Contents lookUp(FoldedBlock lines, int line) {
        Contents contents = table.get(lines, line);
        if (contents == null) {
            contents = prefilter.apply(Arrays.copyOfRange(lines.bytes(), lines.start(line), lines.end(line)));
            table.offer(lines, line, contents, isFiller(contents, lines, line));
        }
        return contents;
    }

    private static boolean isFiller(Contents contents, FoldedBlock lines, int line) {
        return contents == Contents.NOTHING && !LineCopy.isBlank(lines.bytes(), lines.start(line), lines.end(line));
    }

    /**
     * Moves the log's cursor over the buffered filler that follows, and copies the last of it. If the line after that holds
     * something, it moves onto that line and gives its contents. It gives null before a line that is blank, unclean, long or not
     * yet buffered.
     */
    @Nullable
    Contents moveToContents(LineScanner log, LineCopy lastDropped) {
        // Under a lower limit, the scanner must see each line to refuse it.
        if (log.stride() == 0 || log.longestLine() < LONGEST_LINE) {
            return null;
        }
        Contents contents = null;
        while (contents == null && moveTo(log, log.start() + log.stride(), LONGEST_LINE)) {
            int first = current;
            contents = passFiller();
            if (current > first) {
                moveOn(log, first, current - 1);
                lastDropped.copyUnlessBlank(log);
            }
        }
        if (contents == null || contents == Contents.NOTHING || contents == Contents.UNCLEAN) {
            return null;
        }
        moveOn(log, current, current);
        return contents;
    }

    /** The cursor stands before the first of these lines of the block, and moves to the last. */
    private void moveOn(LineScanner log, int first, int last) {
        int inBuffer = (int) (origin - log.discarded());
        log.moveOn(last + 1 - first, inBuffer + block.start(last), inBuffer + block.end(last));
    }

    /**
     * Makes the line that starts here in the log's buffer the current one, and says whether the block has it. Past the block's
     * end it folds another. Blocks grow while one follows another, so that a short run costs little more than its lines.
     */
    @SuppressWarnings("ReferenceEquality") // Another scanner reads another log.
    private boolean moveTo(LineScanner log, int start, int leastBytes) {
        long offset = source == log ? log.discarded() + start - origin : Long.MAX_VALUE;
        int length = block.start(block.lines());
        if (offset >= length) {
            int size = Math.max(offset == length ? 2 * length : SHORTEST_BLOCK, leastBytes);
            block.fold(log.bytes(), start, Math.min(start + Math.min(size, LONGEST_BLOCK), log.reach()));
            source = log;
            origin = log.discarded() + start;
            current = 0;
            return block.lines() > 0;
        }
        while (block.start(current) < offset) {
            current++;
        }
        return block.start(current) == offset;
    }

    /**
     * Goes on to the block's first line that is not filler, and gives what it holds, or null at the block's end. A long line
     * counts as unclean.
     */
    private @Nullable Contents passFiller() {
        for (int guessed = current; ; current++) {
            guessed = table.guessFiller(block, Math.max(current, guessed), guesses);
            current = firstWrongGuess(current, guessed);
            if (current == block.lines()) {
                return null;
            }
            Contents contents = block.length(current) > LONGEST_LINE ? Contents.UNCLEAN : lookUp(block, current);
            if (!isFiller(contents, block, current)) {
                return contents;
            }
        }
    }

    private int firstWrongGuess(int first, int end) {
        int from = block.start(first);
        int same = Arrays.mismatch(block.bytes(), from, block.start(end), guesses, from, block.start(end));
        if (same < 0) {
            return end;
        }
        int line = first;
        while (block.start(line + 1) <= from + same) {
            line++;
        }
        return line;
    }
}
