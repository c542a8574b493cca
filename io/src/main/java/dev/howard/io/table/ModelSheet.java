package dev.howard.io.table;

import dev.howard.io.data.Model;
import dev.howard.io.data.Sheet;
import dev.howard.model.Mdp;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import dev.howard.store.GivenRows;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A model as a table of transitions. Each outcome keeps its own reward, where the model has kept that. */
public final class ModelSheet {
    private static final int WEIGHT_COLUMN = 3;
    private static final int REWARD_COLUMN = 4;

    private ModelSheet() {}

    public static Sheet of(Model model) {
        Mdp<String, String> mdp = model.mdp();
        if (GivenRows.areDetailed(mdp)) {
            return finish(model, detailed(mdp, model.costs(), model.rewards().read()));
        }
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

    /** With the columns of its form, and of its steps. */
    private static Sheet detailed(Mdp<String, String> mdp, boolean costs, boolean rewarded) {
        List<String> columns = new ArrayList<>(columns(costs));
        List<Class<?>> types = new ArrayList<>(types());
        columns.set(
                WEIGHT_COLUMN,
                switch (mdp.form()) {
                    case PLAIN, DURATIONS, DISCOUNTS -> "probability";
                    case RATES -> "rate";
                    case INTERVALS -> "probability_low";
                });
        String detail = switch (mdp.form()) {
            case PLAIN -> null;
            case DURATIONS -> "duration";
            case RATES -> !rewarded ? null : costs ? "cost_rate" : "reward_rate";
            case DISCOUNTS -> "discount";
            case INTERVALS -> "probability_high";
        };
        if (detail != null) {
            columns.add(detail);
            types.add(Double.class);
        }
        if (mdp.steps().isPresent()) {
            columns.add("step");
            types.add(Long.class);
        }
        return new Sheet(columns, types, sink -> {
            for (int state = 0; state < mdp.states().size(); state++) {
                if (GivenRows.isAlwaysTerminal(mdp, state)) {
                    sink.accept(terminalRow(mdp.states().get(state), columns.size()));
                }
                GivenRows.forEach(mdp, state, row -> {
                    List<@Nullable Object> cells = new ArrayList<>();
                    cells.add(mdp.states().get(row.state()));
                    cells.add(mdp.actions().get(row.action()));
                    cells.add(row.next() < 0 ? null : mdp.states().get(row.next()));
                    cells.addAll(List.of(row.weight(), row.reward(), row.terminal()));
                    cells.addAll(detail == null ? List.of() : List.of(row.detail()));
                    cells.addAll(mdp.steps().isEmpty() ? List.of() : List.of((long) row.step()));
                    sink.accept(cells);
                });
            }
        });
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
