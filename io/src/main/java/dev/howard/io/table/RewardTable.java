package dev.howard.io.table;

import dev.howard.io.base.PairIndex;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.ReadOptions;
import dev.howard.model.Faults;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.TransitionSink;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rewards by state and action, from a table of their own. It must cover the model's pairs exactly. */
final class RewardTable {
    private final Path file;
    private final boolean costs;
    private final List<String> notes;
    private final TextIndex states = new TextIndex();
    private final TextIndex actions = new TextIndex();
    private final PairIndex pairs = new PairIndex();
    private double[] rewards = new double[16];

    private RewardTable(Path file, Table table) throws IOException {
        ColumnRoles.Payoff payoff = ColumnRoles.Payoff.of(table.header, true);
        this.file = file;
        costs = payoff.costs();
        int[] state = table.header.parts(Column.STATE);
        int[] action = {table.header.find(Column.ACTION)};
        ColumnRoles roles = new ColumnRoles(state, action[0], new int[0], FormColumns.NONE, -1, payoff, new int[0]);
        table.lookOnlyAt(roles.all());
        notes = Stream.concat(table.notes.stream(), roles.notes(table.header).stream())
                .map(note -> file.getFileName() + ": " + note)
                .toList();
        Faults faults = new Faults();
        table.forEachRow(
                faults,
                () -> add(table.number(state, states), table.number(action, actions), table.real(payoff.column())),
                state.length == 1 ? new int[] {state[0], action[0]} : action,
                new int[] {payoff.column()});
        faults.throwIfAny();
    }

    static RewardTable read(Path file, ReadOptions options) throws IOException {
        ReadOptions anySheet = ReadOptions.DEFAULT.withEncoding(options.encoding());
        return Table.read(file, anySheet, List.of(Column.STATE, Column.ACTION), table -> new RewardTable(file, table));
    }

    private void add(int state, int action, double reward) {
        int pair = pairs.size();
        if (pairs.add(state, action) != pair) {
            throw new Table.BadCell("this pair has a reward already; keep one row for it");
        }
        rewards = pair < rewards.length ? rewards : Arrays.copyOf(rewards, 2 * pair);
        rewards[pair] = reward;
    }

    boolean costs() {
        return costs;
    }

    /** What a user should know, given whether the model's own table has rewards too. */
    List<String> notes(boolean added) {
        return added
                ? Stream.concat(
                                notes.stream(),
                                Stream.of("the rewards of " + file.getFileName() + " are added to the model's own"))
                        .toList()
                : notes;
    }

    Join join(TransitionRows rows) {
        return new Join(rows);
    }

    /** Gives the pairs of a model their rewards, as its transitions pass by. */
    final class Join {
        private final BitSet used = new BitSet();
        private final TransitionRows rows;

        private Join(TransitionRows rows) {
            this.rows = rows;
        }

        /** Adds the reward once for each choice. */
        TransitionSink into(IndexedBuilder<String, String> builder) {
            return (state, action, next, probability, reward, terminal, places, line) -> {
                boolean opens = !builder.isOpen(state, action);
                builder.add(state, action, next, probability, reward, terminal, places, line);
                if (opens) {
                    builder.reward(rewardOf(state, action, builder::reject));
                }
            };
        }

        /** Adds it to that of each outcome. */
        TransitionSink before(TransitionSink sink) {
            Consumer<String> refusal = problem -> {
                throw new Table.BadCell(problem);
            };
            return (state, action, next, probability, reward, terminal, places, line) -> sink.add(
                    state,
                    action,
                    next,
                    probability,
                    reward + rewardOf(state, action, refusal),
                    terminal,
                    places,
                    line);
        }

        private double rewardOf(int state, int action, Consumer<String> refusal) {
            int pair = pairs.find(states.find(rows.states.get(state)), actions.find(rows.actions.get(action)));
            if (pair < 0) {
                refusal.accept(file + " has no row for this pair; add one, with 0 if it earns nothing");
                return 0;
            }
            used.set(pair);
            return rewards[pair];
        }

        void checkAllUsed(Faults faults) {
            IntStream.range(0, pairs.size())
                    .filter(pair -> !used.get(pair))
                    .forEach(pair -> faults.add(() ->
                            "state '" + states.get(pairs.first(pair)) + "', action '" + actions.get(pairs.second(pair))
                                    + "' has a row in " + file + ", but no transitions; correct or remove that row"));
        }
    }
}
