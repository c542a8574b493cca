package dev.howard.io.table;

import dev.howard.io.base.PairIndex;
import dev.howard.io.data.Model;
import dev.howard.model.Mdp;
import dev.howard.store.TransitionSink;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * Adds up a column {@code count} by state and action, as transitions pass by. Such a column may mean anything, so it is taken
 * for observations only if it is in proportion to the probabilities.
 */
final class CountColumn {
    /** Probabilities may have been rounded by so much. */
    private static final double ROUNDING = 0.01;

    private final Table table;
    private final int column;
    private final PairIndex pairs = new PairIndex();

    /** For each pair: its observations, and the least and the most that its rows allow of them. */
    private double[] sums = new double[0];

    private boolean areCounts = true;

    CountColumn(Table table) {
        this.table = table;
        column = table.header.find(Mdp.COUNT);
    }

    IntStream columns() {
        return IntStream.of(column).filter(place -> place >= 0);
    }

    /** A sink that must get each transition while its row is the table's current one. */
    TransitionSink before(TransitionSink next) {
        return column < 0
                ? next
                : (state, action, to, probability, reward, terminal, places, line) -> {
                    add(state, action, probability);
                    next.add(state, action, to, probability, reward, terminal, places, line);
                };
    }

    private void add(int state, int action, double probability) {
        int known = pairs.size();
        int at = 3 * pairs.add(state, action);
        sums = at < sums.length ? sums : Arrays.copyOf(sums, 2 * at + 3);
        double count = count();
        areCounts &= count >= 0 && count == Math.rint(count) && Double.isFinite(count);
        double most = probability > ROUNDING ? count / (probability - ROUNDING) : Double.POSITIVE_INFINITY;
        sums[at] += count;
        sums[at + 1] = Math.max(sums[at + 1], count / (probability + ROUNDING));
        sums[at + 2] = pairs.size() > known ? most : Math.min(sums[at + 2], most);
    }

    private double count() {
        try {
            return areCounts ? table.real(column) : Double.NaN;
        } catch (Table.BadCell _) {
            return Double.NaN;
        }
    }

    /** The model that was built from these rows, with the counts or with a note. */
    Model addTo(Model model, TransitionRows rows) {
        if (column < 0) {
            return model;
        }
        return areCounts
                        && IntStream.range(0, pairs.size())
                                .allMatch(pair ->
                                        sums[3 * pair + 1] <= sums[3 * pair] && sums[3 * pair] <= sums[3 * pair + 2])
                ? model.with(model.mdp()
                        .withNamedRewards(
                                Mdp.COUNT,
                                (state, action) ->
                                        sums[3 * pairs.find(rows.states.find(state), rows.actions.find(action))]))
                : model.noting(
                        "the column count is not read, since it does not hold whole numbers in proportion to the probabilities");
    }
}
