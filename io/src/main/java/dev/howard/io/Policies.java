package dev.howard.io;

import dev.howard.io.base.Input;
import dev.howard.io.base.StateRow;
import dev.howard.io.base.StateRow.Wanted;
import dev.howard.io.json.JsonAnswers;
import dev.howard.io.npz.NpzAnswers;
import dev.howard.io.table.StateTable;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Policy;
import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;

/**
 * Reads what a file says of each state of a model. It may be a table in any format that models have, or an earlier
 * answer. Each method throws {@link ModelException} if the file does not fit the model.
 */
public final class Policies {
    private Policies() {}

    /** A policy, from the columns {@code state}, {@code action} and, for a stochastic one, {@code probability}. */
    public static Policy<String, String> read(Path file, Mdp<String, String> mdp, Charset encoding) {
        return Input.from(file, () -> {
            Map<String, Map<String, Double>> shares = new HashMap<>();
            for (StateRow row : rows(file, mdp, encoding, Wanted.ACTIONS)) {
                if (row.action() != null && row.probability() != 0) {
                    shares.computeIfAbsent(row.state(), state -> new LinkedHashMap<>(2))
                            .merge(row.action(), row.probability(), Double::sum);
                }
            }
            for (String state : mdp.states()) {
                if (mdp.isTerminal(state)) {
                    continue;
                }
                Map<String, Double> given = shares.get(state);
                if (given == null) {
                    throw new ModelException(
                            "state '" + state + "' is given no action; add a row with one of " + mdp.actions(state));
                }
                Policy.check(state, given);
            }
            return (state, available) -> shares.getOrDefault(state, Map.of());
        });
    }

    /** Values, from the columns {@code state} and {@code value}. A state that is left out gets 0. */
    public static ToDoubleFunction<String> values(Path file, Mdp<String, String> mdp, Charset encoding) {
        double[] values = new double[mdp.states().size()];
        Input.from(file, () -> rows(file, mdp, encoding, Wanted.VALUES))
                .forEach(row -> values[mdp.indexOf(row.state())] = row.value());
        return state -> values[mdp.indexOf(state)];
    }

    /** States in an order, from the column {@code state}. */
    public static List<String> states(Path file, Mdp<String, String> mdp, Charset encoding) {
        return Input.from(file, () -> rows(file, mdp, encoding, Wanted.NOTHING)).stream()
                .map(StateRow::state)
                .toList();
    }

    private static List<StateRow> rows(Path file, Mdp<String, String> mdp, Charset encoding, Wanted wanted)
            throws IOException {
        Consumer<StateRow> check = row -> {
            int state = mdp.indexOf(row.state());
            if (wanted == Wanted.ACTIONS
                    && row.action() != null
                    && row.probability() != 0
                    && !mdp.isTerminal(row.state())) {
                mdp.pairOf(state, row.action());
            }
            if (wanted == Wanted.VALUES && Double.isNaN(row.value())) {
                throw new ModelException("the value of state '" + row.state() + "' is not a number");
            }
        };
        String extension = Input.extension(file);
        if (!extension.equals("json") && !extension.equals("npz")) {
            return StateTable.read(file, encoding, wanted, check);
        }
        List<StateRow> rows =
                extension.equals("json") ? JsonAnswers.read(file, encoding) : NpzAnswers.read(file, wanted);
        rows.forEach(check);
        return rows;
    }
}
