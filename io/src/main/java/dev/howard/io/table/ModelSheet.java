package dev.howard.io.table;

import dev.howard.io.data.Model;
import dev.howard.io.data.Sheet;
import dev.howard.model.Mdp;
import java.util.Arrays;
import java.util.List;

/** A model as a table of transitions. Each row carries the expected reward of its choice. */
public final class ModelSheet {
    private ModelSheet() {}

    public static Sheet of(Model model) {
        Mdp<String, String> mdp = model.mdp();
        Sheet sheet = new Sheet(columns(model.costs()), types(), sink -> {
            for (String state : mdp.states()) {
                if (mdp.isTerminal(state)) {
                    sink.accept(Arrays.asList(state, null, null, null, null, null));
                }
                for (String action : mdp.actions(state)) {
                    double reward = mdp.reward(state, action);
                    mdp.outcomes(state, action)
                            .forEach(outcome -> sink.accept(Arrays.asList(
                                    state, action, outcome.next(), outcome.probability(), reward, outcome.terminal())));
                }
            }
        });
        return StateColumns.spread(model, sheet);
    }

    static List<String> columns(boolean costs) {
        return List.of("state", "action", "next_state", "probability", costs ? "cost" : "reward", "terminal");
    }

    static List<Class<?>> types() {
        return List.of(String.class, String.class, String.class, Double.class, Double.class, Boolean.class);
    }
}
