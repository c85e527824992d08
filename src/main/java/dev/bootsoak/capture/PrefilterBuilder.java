package dev.bootsoak.capture;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Deque;
import java.util.List;
import java.util.stream.Stream;

/** Builds the automaton of a {@link Prefilter}. */
final class PrefilterBuilder {
    private static final int OTHER_COLUMN = 0;
    private static final int UNCLEAN_COLUMN = 1;
    private static final int SPACE_COLUMN = 2;

    private final int[] columns = new int[256];
    private int width = SPACE_COLUMN + 1;

    /** For each state, the next one by column. */
    private final List<int[]> states = new ArrayList<>();

    private final List<List<Prefilter.Cue>> ending = new ArrayList<>();

    PrefilterBuilder(List<Prefilter.Cue> cues) {
        Arrays.fill(columns, UNCLEAN_COLUMN);
        Arrays.fill(columns, ' ', '~' + 1, OTHER_COLUMN);
        columns[' '] = SPACE_COLUMN;
        columns['\t'] = SPACE_COLUMN;
        cues.forEach(cue -> words(cue).forEach(this::assignColumns));
        newState();
        cues.forEach(cue -> words(cue).forEach(word -> ending.get(insert(word)).add(cue)));
        linkFailures();
    }

    Prefilter build() {
        int[] table = new int[states.size() * width];
        for (int state = 0; state < states.size(); state++) {
            for (int column = 0; column < width; column++) {
                int next = states.get(state)[column];
                table[state * width + column] = ending.get(next).isEmpty() ? next * width : ~(next * width);
            }
            table[state * width + UNCLEAN_COLUMN] = Prefilter.UNCLEAN;
            table[state * width + SPACE_COLUMN] = state * width;
        }
        return new Prefilter(
                columns, width, table, ending.stream().map(List::copyOf).toList());
    }

    private static Stream<byte[]> words(Prefilter.Cue cue) {
        return cue.literals().stream()
                .map(literal -> Prefilter.ascii(literal.replace(" ", "").replace("\t", "")))
                .filter(word -> word.length > 0);
    }

    private void assignColumns(byte[] word) {
        for (byte letter : word) {
            if (columns[letter] == OTHER_COLUMN) {
                columns[Character.toLowerCase(letter)] = width;
                columns[Character.toUpperCase(letter)] = width;
                width++;
            }
        }
    }

    private int newState() {
        states.add(new int[width]);
        ending.add(new ArrayList<>());
        return states.size() - 1;
    }

    /** Gives the state at the end of the word. */
    private int insert(byte[] word) {
        int state = 0;
        for (byte letter : word) {
            int[] row = states.get(state);
            if (row[columns[letter]] == 0) {
                row[columns[letter]] = newState();
            }
            state = row[columns[letter]];
        }
        return state;
    }

    /** Gives each state the missing transitions and the cues of the longest suffix that is also a state. */
    private void linkFailures() {
        int[] suffix = new int[states.size()];
        Deque<Integer> open = new ArrayDeque<>();
        Arrays.stream(states.get(0)).filter(next -> next > 0).forEach(open::add);
        while (!open.isEmpty()) {
            int state = open.remove();
            int[] row = states.get(state);
            int[] fallback = states.get(suffix[state]);
            ending.get(state).addAll(ending.get(suffix[state]));
            for (int column = 0; column < width; column++) {
                if (row[column] == 0) {
                    row[column] = fallback[column];
                } else {
                    suffix[row[column]] = fallback[column];
                    open.add(row[column]);
                }
            }
        }
    }
}
