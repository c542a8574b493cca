package dev.howard.io.table;

import dev.howard.io.data.ReadOptions;
import dev.howard.model.Faults;
import dev.howard.model.IndexedBuilder;
import dev.howard.model.Transitions;
import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Rewards by state and action, from a table of their own. It must cover the model's pairs exactly. */
record RewardTable(Path file, boolean costs, Map<List<String>, Double> rewards) {

    static RewardTable read(Path file, ReadOptions options) throws IOException {
        ReadOptions anySheet = ReadOptions.DEFAULT.withEncoding(options.encoding());
        return Table.read(file, anySheet, List.of(Column.STATE, Column.ACTION), table -> {
            TransitionRows.Payoff payoff = TransitionRows.Payoff.of(table.header, true);
            int[] state = table.header.parts(Column.STATE);
            int[] action = {table.header.find(Column.ACTION)};
            Map<List<String>, Double> rewards = new LinkedHashMap<>();
            Faults faults = new Faults();
            table.forEachRow(faults, () -> {
                if (rewards.put(List.of(table.name(state), table.name(action)), table.real(payoff.column())) != null) {
                    throw new Table.BadCell("this pair has a reward already; keep one row for it");
                }
            });
            faults.throwIfAny();
            return new RewardTable(file, payoff.costs(), rewards);
        });
    }

    Join join(TransitionRows rows, IndexedBuilder<String, String> builder) {
        return new Join(rows, builder);
    }

    /** Adds the rewards to transitions on their way to a builder. */
    final class Join implements Transitions {
        private final Map<List<String>, Double> unused = new LinkedHashMap<>(rewards);
        private final TransitionRows rows;
        private final IndexedBuilder<String, String> builder;

        private Join(TransitionRows rows, IndexedBuilder<String, String> builder) {
            this.rows = rows;
            this.builder = builder;
        }

        @Override
        public void add(
                int state,
                int action,
                int next,
                double probability,
                double reward,
                boolean terminal,
                int places,
                int line) {
            boolean opens = !builder.isOpen(state, action);
            builder.add(state, action, next, probability, reward, terminal, places, line);
            if (opens) {
                Double amount = unused.remove(List.of(rows.states.get(state), rows.actions.get(action)));
                if (amount == null) {
                    builder.reject(file + " has no row for this pair; add one, with 0 if it earns nothing");
                } else {
                    builder.reward(amount);
                }
            }
        }

        void checkAllUsed(Faults faults) {
            unused.keySet()
                    .forEach(pair -> faults.add(() -> "state '" + pair.get(0) + "', action '" + pair.get(1)
                            + "' has a row in " + file + ", but no transitions; correct or remove that row"));
        }
    }
}
