package dev.howard.io.table;

import dev.howard.io.data.Model;
import dev.howard.io.data.Sheet;
import dev.howard.model.Mdp;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model as a table of transitions. Each outcome keeps its own reward, where the model has kept that. */
public final class ModelSheet {
    private static final int REWARD_COLUMN = 4;

    private ModelSheet() {}

    public static Sheet of(Model model) {
        Mdp<String, String> mdp = model.mdp();
        return finish(model, new Sheet(columns(model.costs()), types(), sink -> {
            for (String state : mdp.states()) {
                if (mdp.isTerminal(state)) {
                    sink.accept(terminalRow(state, types().size()));
                }
                for (String action : mdp.actions(state)) {
                    for (Payout<String> payout : mdp.payouts(state, action)) {
                        Outcome<String> outcome = payout.outcome();
                        sink.accept(Arrays.asList(
                                state,
                                action,
                                outcome.next(),
                                outcome.probability(),
                                payout.reward(),
                                outcome.terminal()));
                    }
                }
            }
        }));
    }

    /** Spreads the parts of states over columns, and leaves out the rewards of a model that has none. */
    static Sheet finish(Model model, Sheet sheet) {
        return StateColumns.spread(
                model,
                model.rewards().read()
                        ? sheet
                        : new Sheet(
                                withoutReward(sheet.columns()),
                                withoutReward(sheet.types()),
                                sink -> sheet.rows().forEach(row -> sink.accept(withoutReward(row)))));
    }

    private static <T extends @Nullable Object> List<T> withoutReward(List<T> row) {
        List<T> rest = new ArrayList<>(row);
        rest.remove(REWARD_COLUMN);
        return rest;
    }

    static List<String> columns(boolean costs) {
        return List.of("state", "action", "next_state", "probability", costs ? "cost" : "reward", "terminal");
    }

    static List<Class<?>> types() {
        return List.of(String.class, String.class, String.class, Double.class, Double.class, Boolean.class);
    }

    /** A terminal state has its name, and blanks in the other columns. */
    static List<@Nullable Object> terminalRow(String state, int columns) {
        List<@Nullable Object> row = new ArrayList<>(Collections.nCopies(columns, null));
        row.set(0, state);
        return row;
    }
}
