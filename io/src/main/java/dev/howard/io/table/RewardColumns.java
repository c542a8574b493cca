package dev.howard.io.table;

import dev.howard.io.base.PairIndex;
import dev.howard.io.data.Model;
import dev.howard.model.Mdp;
import dev.howard.model.NumberedMdp;
import dev.howard.store.TransitionSink;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Adds up the expectations of some more columns by state and action, as transitions pass by, to keep them as named rewards. */
final class RewardColumns {
    private final Table table;
    private final FormColumns form;
    private final List<String> names;
    private final int[] columns;
    private final PairIndex pairs = new PairIndex();

    /** By the place of a name, a note on why its column cannot be rewards. */
    private final Map<Integer, String> unfit = new TreeMap<>();

    /** For each pair: its probabilities' sum; and by column, its first number and the weighed sum of the differences from that. */
    private double[] sums = new double[0];

    /** Of these names, it takes those that are the title of a column. */
    RewardColumns(Table table, List<String> wanted, FormColumns form) {
        this.form = form;
        this.table = table;
        names = wanted.stream()
                .distinct()
                .filter(name -> table.header.find(name) >= 0 && !name.equals(Mdp.COUNT))
                .toList();
        columns = names.stream().mapToInt(table.header::find).toArray();
    }

    int[] columns() {
        return columns;
    }

    /** A sink that must get each transition while its row is the table's current one. */
    TransitionSink before(TransitionSink next) {
        return columns.length == 0
                ? next
                : (state, action, to, probability, reward, terminal, places, line) -> {
                    add(state, action, probability);
                    next.add(state, action, to, probability, reward, terminal, places, line);
                };
    }

    private void add(int state, int action, double probability) {
        int at = Math.multiplyExact(pairs.add(state, action), width());
        sums = at + width() <= sums.length ? sums : Arrays.copyOf(sums, at + at / 2 + width());
        for (int k = 0; k < columns.length && (probability > 0 || form.isFlow(table.header, columns[k])); k++) {
            double number = table.real(columns[k]);
            if (!Double.isFinite(number)) {
                throw new Table.BadCell(
                        "the " + table.title(columns[k]) + " is " + number + ", and named rewards must be finite");
            }
            sums[at + 1 + 2 * k] = sums[at] == 0 ? number : sums[at + 1 + 2 * k];
            sums[at + 2 + 2 * k] += probability * (number - sums[at + 1 + 2 * k]);
        }
        sums[at] += Math.max(0, probability);
    }

    /** A terminal state earns nothing, so a column with an amount there is not kept. */
    void checkTerminalRow() {
        for (int k = 0; k < columns.length; k++) {
            if (!table.isAbsent(columns[k]) && table.real(columns[k]) != 0) {
                unfit.putIfAbsent(
                        k,
                        "columns not read: " + names.get(k) + ", since " + table.place()
                                + " gives a terminal state some; put it on the transitions into that state");
            }
        }
    }

    private int width() {
        return 1 + 2 * columns.length;
    }

    /** The model that was built from these rows, with the columns. */
    Model addTo(Model model, TransitionRows rows) {
        if (columns.length == 0) {
            return model;
        }
        Mdp<String, String> mdp = model.mdp();
        NumberedMdp numbered = mdp.numbered();
        int[] actions = mdp.actions().stream().mapToInt(rows.actions::find).toArray();
        double[][] rewards = new double[columns.length][numbered.firstPair(numbered.states())];
        for (int state = 0; state < numbered.states(); state++) {
            int read = rows.states.find(mdp.states().get(state));
            for (int pair = numbered.firstPair(state); pair < numbered.firstPair(state + 1); pair++) {
                int at = pairs.find(read, actions[numbered.action(pair)]) * width();
                for (int k = 0; k < columns.length; k++) {
                    // Rates that are all 0 stand for one jump in each unit of time.
                    double total = sums[at] > 0 ? sums[at] : 1;
                    double mean = sums[at + 1 + 2 * k] + sums[at + 2 + 2 * k] / total;
                    rewards[k][pair] = form.isFlow(table.header, columns[k]) ? mean / total : mean;
                }
            }
        }
        for (int k = 0; k < columns.length; k++) {
            mdp = unfit.containsKey(k) ? mdp : mdp.withNamedRewards(names.get(k), rewards[k]);
        }
        return model.with(mdp).noting(List.copyOf(unfit.values()));
    }
}
