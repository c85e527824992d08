package dev.bootsoak.capture;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * A cursor over the raw lines of a log, which allocates nothing for a line.
 *
 * <p>LF, CR, and any run of CRs with an LF each end a line. Lines are numbered by LF, as {@code grep -n} does, or by CR
 * until the first LF.
 */
public final class LineScanner {
    /** It is large because each read ends a run of lines that are skipped together. */
    private static final int FIRST_BUFFER = 1 << 19;

    private static final long EACH_BYTE = 0x0101010101010101L;

    /** The buffer of this thread's last scan. Clearing a new one would take longer than reading most logs. */
    private static final ThreadLocal<byte @Nullable []> SPARE = new ThreadLocal<>();

    private final String name;
    private final InputStream in;
    private final Limits limits;
    private final long longestLine;
    private final boolean isWrapped;

    private @Nullable Fingerprint fingerprint;
    private boolean isSeekable;
    private boolean isStopped;
    private long pause = Long.MAX_VALUE;
    private byte[] buffer = takeBuffer();
    private ByteBuffer words = ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
    private long discarded;
    private int filled;
    private int position;
    private int start;
    private int end;

    /** The byte that ended the current line, or 0 at the end of the file. */
    private byte terminator;

    private long lineFeeds;
    private long loneReturns;
    private long number;
    private long index;

    private LineScanner(String name, InputStream in, Limits limits, boolean isWrapped) {
        this.isWrapped = isWrapped;
        this.name = name;
        this.in = in;
        this.limits = limits;
        this.longestLine = limits.of(Limit.LINE_LENGTH);
    }

    /** Calls the consumer at each line, with a cursor that is valid only during the call. */
    public static void scan(LogSource source, Limits limits, Consumer<LineScanner> consumer) {
        scan(source, limits, null, consumer);
    }

    /** Also adds each line to the fingerprint, those that the consumer skips too. */
    public static void scan(
            LogSource source, Limits limits, @Nullable Fingerprint fingerprint, Consumer<LineScanner> consumer) {
        try (InputStream stored = source.opener().open();
                Decoding.Text text = Decoding.utf8(source.name(), stored, limits)) {
            LineScanner scanner = open(source.name(), text.bytes(), limits);
            scanner.fingerprint = fingerprint;
            scanner.isSeekable = text.isAsStored() && !scanner.isWrapped;
            while (!scanner.isStopped && scanner.next()) {
                if (fingerprint != null) {
                    fingerprint.add(scanner.buffer, scanner.start, scanner.end);
                }
                consumer.accept(scanner);
            }
            SPARE.set(scanner.buffer.length == FIRST_BUFFER ? scanner.buffer : null);
        } catch (IOException problem) {
            throw LogSource.unreadable(source.name(), problem);
        }
    }

    private static byte[] takeBuffer() {
        byte[] spare = SPARE.get();
        SPARE.set(null);
        return spare != null ? spare : new byte[FIRST_BUFFER];
    }

    private static LineScanner open(String name, InputStream text, Limits limits) throws IOException {
        LineScanner file = new LineScanner(name, text, limits, false);
        return file.startsWithOneOf(LavaLog.STARTS) ? new LineScanner(name, new LavaLog(file), limits, true) : file;
    }

    /** Reads no further than it must to tell, because a log that is still being written may stop for a while. */
    private boolean startsWithOneOf(List<String> starts) throws IOException {
        for (String first : starts) {
            int same = 0;
            while (same < first.length() && (same < filled || refill()) && buffer[same] == first.charAt(same)) {
                same++;
            }
            if (same == first.length()) {
                return true;
            }
        }
        return false;
    }

    /** Whether the line comes from a test harness that wraps the console, and not from the console itself. */
    public boolean isFromHarness() {
        return isWrapped && end > start && buffer[start] == LavaLog.HARNESS;
    }

    public byte[] bytes() {
        return buffer;
    }

    public int start() {
        return start;
    }

    public int end() {
        return end;
    }

    public long number() {
        return number;
    }

    /** Counts every line, also those that share a number. */
    public long index() {
        return index;
    }

    public boolean isTerminated() {
        return terminator != 0;
    }

    public Line clean() {
        return Cleaner.clean(buffer, start, end, number, index, isTerminated());
    }

    /** The length of this line with its line end, or 0 unless that ends in an LF which is already in the buffer. */
    public int stride() {
        int at = end;
        while (at < filled && buffer[at] == '\r') {
            at++;
        }
        return at < filled && buffer[at] == '\n' ? at + 1 - start : 0;
    }

    /** How many bytes of the log came before those in the buffer. */
    public long discarded() {
        return discarded;
    }

    /** Where the bytes that a caller may move over end. */
    public int reach() {
        return (int) Math.min(filled, Math.max(pause - discarded, start + stride()));
    }

    /** Keeps callers from moving over the line that starts at this offset in the log. */
    public void pauseAt(long offset) {
        pause = offset;
    }

    /** Where this line starts in the log. */
    public long offset() {
        return discarded + start;
    }

    public Mark mark() {
        return new Mark(offset(), number, index);
    }

    /** Whether a jump is quicker than reading, and loses nothing: the lines are numbered by LF, and no fingerprint needs them. */
    public boolean canJump() {
        return isSeekable && fingerprint == null && lineFeeds > 1;
    }

    /** Makes a later line the next one. */
    public void jumpTo(Mark line) {
        long unread = line.offset() - discarded - filled;
        if (unread > 0) {
            try {
                in.skipNBytes(unread);
            } catch (EOFException shrunk) {
                throw new LogException(name + " became shorter while it was read");
            } catch (IOException problem) {
                throw LogSource.unreadable(name, problem);
            }
            discarded = line.offset();
            filled = 0;
        }
        position = (int) (line.offset() - discarded);
        terminator = 0;
        lineFeeds = line.number() - 1;
        index = line.index() - 1;
    }

    /** Makes this line the last. */
    public void stop() {
        isStopped = true;
    }

    /** Moves over buffered lines, which the caller has seen to have the length and the line end of this one. */
    public void skip(int lines) {
        if (lines > 0) {
            int stride = stride();
            int distance = lines * stride;
            for (int ahead = stride; fingerprint != null && ahead <= distance; ahead += stride) {
                fingerprint.add(buffer, start + ahead, end + ahead);
            }
            start += distance;
            end += distance;
            position += distance;
            index += lines;
            lineFeeds += lines;
            number = terminator == '\n' ? lineFeeds : lineFeeds + 1;
        }
    }

    /** Moves over buffered lines, which the caller has seen to end in an LF as this one does, and not to be too long. */
    public void moveOn(int lines, int lastStart, int lastEnd) {
        for (int at = start + stride(); fingerprint != null && at < lastEnd; at = position + 1) {
            position = at;
            findTerminator();
            fingerprint.add(buffer, at, end);
        }
        index += lines;
        number = lineFeeds + (terminator == '\n' ? 0 : 1) + lines;
        start = lastStart;
        end = lastEnd;
        position = lastEnd + 1;
        terminator = buffer[lastEnd];
        lineFeeds = terminator == '\n' ? number : number - 1;
    }

    public long longestLine() {
        return longestLine;
    }

    boolean next() throws IOException {
        boolean skippedEmptyLine = finishLineEnd();
        index++;
        number = 1 + (lineFeeds > 0 ? lineFeeds : loneReturns);
        start = position;
        end = position;
        if (skippedEmptyLine) {
            terminator = '\n';
            return true;
        }
        while (!findTerminator()) {
            checkLength();
            if (!refill()) {
                terminator = 0;
                return end > start;
            }
        }
        checkLength();
        terminator = buffer[position++];
        lineFeeds += terminator == '\n' ? 1 : 0;
        return true;
    }

    /** Consumes the rest of the last line's end, and says whether that passed an empty line of a CR-only file. */
    private boolean finishLineEnd() throws IOException {
        if (terminator == '\n' && peek() == '\r') {
            position++;
        }
        if (terminator != '\r') {
            return false;
        }
        long returns = 1;
        // Telnet sends a NUL after a CR.
        for (int next = peek(); next == '\r' || next == 0; next = peek()) {
            returns += next == '\r' ? 1 : 0;
            position++;
        }
        if (peek() == '\n') {
            position++;
            lineFeeds++;
            return false;
        }
        loneReturns += returns;
        return returns > 1 && lineFeeds == 0;
    }

    private boolean findTerminator() {
        int at = nextControlByte(position);
        while (at < filled && buffer[at] != '\n' && buffer[at] != '\r') {
            at = nextControlByte(at + 1);
        }
        position = at;
        end = at;
        return at < filled;
    }

    /** Passes over bytes above CR, eight at a time. It stops early near the end of what was read. */
    private int nextControlByte(int from) {
        int at = from;
        for (; at + Long.BYTES <= filled; at += Long.BYTES) {
            long below = controlsIn(words.getLong(at));
            if (below != 0) {
                return at + Long.numberOfTrailingZeros(below) / Byte.SIZE;
            }
        }
        return at;
    }

    /** Zero if all eight bytes are above CR. Otherwise its lowest set bit is in the first that is not. */
    private static long controlsIn(long bytes) {
        return (bytes - ('\r' + 1) * EACH_BYTE) & ~bytes & (EACH_BYTE << 7);
    }

    private void checkLength() {
        if (end - start > longestLine) {
            throw limits.exceeded(Limit.LINE_LENGTH, name + ": line " + number + " has", "bytes");
        }
    }

    private int peek() throws IOException {
        start = position;
        return position < filled || refill() ? buffer[position] & 0xff : -1;
    }

    /** Reads on, keeping the bytes from {@code start}. */
    private boolean refill() throws IOException {
        if (start > 0) {
            System.arraycopy(buffer, start, buffer, 0, filled - start);
            discarded += start;
            filled -= start;
            position -= start;
            end -= start;
            start = 0;
        } else if (filled == buffer.length) {
            buffer = Arrays.copyOf(buffer, buffer.length * 2);
            words = ByteBuffer.wrap(buffer).order(ByteOrder.LITTLE_ENDIAN);
        }
        int count = in.read(buffer, filled, buffer.length - filled);
        filled += Math.max(count, 0);
        return count >= 0;
    }
}
