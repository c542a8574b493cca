package dev.howard.spark;

import dev.howard.io.base.TextIndex;
import dev.howard.io.table.Excerpt;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.TransitionSink;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** What an excerpt of a table says about the states of one partition. Its rows number states and actions by themselves. */
final class RowBatch implements Serializable {
    private static final long serialVersionUID = 1L;

    // A row is so many longs: state and action; next state and line; places and whether it ends; probability; reward.
    private static final int LONGS_PER_ROW = 5;

    final List<String> states = new ArrayList<>();
    final List<String> actions;

    /** By state, where it first appears. */
    int[] firstLine = new int[16];

    /** The states that the partition owns, and those that are marked as terminal. */
    final BitSet own = new BitSet();

    final BitSet terminal = new BitSet();

    /** Own states that the process goes on in, each with a state of another partition and an action that enter it. */
    private int[] entrances = new int[0];

    private int entered;
    private long[] rows = new long[0];
    private int size;

    /** By the excerpt's number of a state, its own. */
    private final transient Map<Integer, Integer> numbers = new HashMap<>();

    private RowBatch(List<String> actions) {
        this.actions = actions;
    }

    /** All that an excerpt says, by the partition that it is about. */
    static Map<Integer, RowBatch> split(Excerpt excerpt, NameRanges ranges) throws IOException {
        RowBatch all = new RowBatch(List.of());
        excerpt.read(all::add);
        List<String> actions = List.copyOf(excerpt.actions());
        List<String> names = List.copyOf(excerpt.states());
        Map<Integer, RowBatch> batches = new TreeMap<>();
        RowBatch[] owner = new RowBatch[names.size()];
        for (int state = 0; state < owner.length; state++) {
            owner[state] = batches.computeIfAbsent(ranges.owner(names.get(state)), part -> new RowBatch(actions));
            owner[state].own(owner[state].number(state, names), excerpt.firstLine(state), excerpt.isTerminal(state));
        }
        BitSet entered = new BitSet();
        all.replay((state, action, next, probability, reward, ends, places, line) -> {
            RowBatch home = owner[state];
            int to = next == IndexedBuilder.NOWHERE ? next : home.number(next, names);
            home.add(home.number(state, names), action, to, probability, reward, ends, places, line);
            if (!ends && probability > 0 && Double.isFinite(reward) && owner[next] != home && !entered.get(next)) {
                entered.set(next);
                owner[next].enter(owner[next].number(next, names), owner[next].number(state, names), action);
            }
        });
        batches.values().forEach(batch -> batch.rows = Arrays.copyOf(batch.rows, batch.size));
        return batches;
    }

    /** Passes on its rows and entrances, with the numbers that states and actions have in the partition. */
    void feed(TextIndex allStates, TextIndex allActions, TransitionSink sink, IndexedBuilder<String, String> builder) {
        int[] state = states.stream().mapToInt(allStates::add).toArray();
        replay((from, action, next, probability, reward, ends, places, line) -> sink.add(
                state[from],
                allActions.add(actions.get(action)),
                next == IndexedBuilder.NOWHERE ? next : state[next],
                probability,
                reward,
                ends,
                places,
                line));
        for (int k = 0; k < entered; k += 3) {
            builder.entered(state[entrances[k]], states.get(entrances[k + 1]), actions.get(entrances[k + 2]));
        }
        terminal.stream().forEach(own -> builder.terminal(state[own]));
    }

    private int number(int state, List<String> names) {
        return numbers.computeIfAbsent(state, _ -> {
            states.add(names.get(state));
            return states.size() - 1;
        });
    }

    private void own(int state, int line, boolean marked) {
        firstLine = state < firstLine.length ? firstLine : Arrays.copyOf(firstLine, 2 * state);
        firstLine[state] = line;
        own.set(state);
        terminal.set(state, marked);
    }

    private void enter(int state, int from, int action) {
        entrances = entered < entrances.length ? entrances : Arrays.copyOf(entrances, 2 * entered + 3);
        entrances[entered++] = state;
        entrances[entered++] = from;
        entrances[entered++] = action;
    }

    private void add(
            int state, int action, int next, double probability, double reward, boolean ends, int places, int line) {
        rows = size < rows.length ? rows : Arrays.copyOf(rows, 2 * size + LONGS_PER_ROW);
        rows[size++] = (long) state << 32 | action;
        rows[size++] = (long) next << 32 | line;
        rows[size++] = (long) places << 32 | (ends ? 1 : 0);
        rows[size++] = Double.doubleToRawLongBits(probability);
        rows[size++] = Double.doubleToRawLongBits(reward);
    }

    private void replay(TransitionSink sink) {
        for (int at = 0; at < size; at += LONGS_PER_ROW) {
            sink.add(
                    (int) (rows[at] >> 32),
                    (int) rows[at],
                    (int) (rows[at + 1] >> 32),
                    Double.longBitsToDouble(rows[at + 3]),
                    Double.longBitsToDouble(rows[at + 4]),
                    (int) rows[at + 2] == 1,
                    (int) (rows[at + 2] >> 32),
                    (int) rows[at + 1]);
        }
    }
}
