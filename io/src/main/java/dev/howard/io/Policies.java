package dev.howard.io;

import dev.howard.io.base.Input;
import dev.howard.io.base.StateRow;
import dev.howard.io.base.StateRow.Wanted;
import dev.howard.io.json.JsonAnswers;
import dev.howard.io.npz.NpzAnswers;
import dev.howard.io.table.StateTable;
import dev.howard.io.text.Wording;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Policy;
import dev.howard.store.IndexedMdp;
import java.io.IOException;
import java.io.Serializable;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.BitSet;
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

    /** A policy, from the columns {@code state}, {@code action} and, for a stochastic one, {@code probability} or the shares of an answer. */
    public static Policy<String, String> read(Path file, Mdp<String, String> mdp, Charset encoding) {
        return Input.from(file, () -> {
            Map<String, Map<String, Double>> shares = shares(rows(file, mdp, encoding, Wanted.ACTIONS));
            // A model that is not stored checks the policy as it makes its blocks.
            for (String state : mdp.isStored() ? mdp.states() : List.<String>of()) {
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
            return policy(shares);
        });
    }

    /** The same, without a model to check it against. It is serializable. */
    public static Policy<String, String> read(Path file, Charset encoding) {
        return Input.from(file, () -> policy(shares(rows(file, encoding, Wanted.ACTIONS, row -> {}))));
    }

    private static Map<String, Map<String, Double>> shares(List<StateRow> rows) {
        Map<String, Map<String, Double>> shares = new HashMap<>();
        for (StateRow row : rows) {
            if (row.action() != null && row.probability() != 0) {
                shares.computeIfAbsent(row.state(), state -> new LinkedHashMap<>(2))
                        .merge(row.action(), row.probability(), Double::sum);
            }
        }
        return shares;
    }

    private static Policy<String, String> policy(Map<String, Map<String, Double>> shares) {
        return (Policy<String, String> & Serializable) (state, available) -> shares.getOrDefault(state, Map.of());
    }

    /** Values, from the columns {@code state} and {@code value}. A state that is left out gets 0. */
    public static ToDoubleFunction<String> values(Path file, Mdp<String, String> mdp, Charset encoding) {
        return values(file, mdp, encoding, note -> {});
    }

    /** The same, with a note if the file leaves out states that are not terminal. */
    public static ToDoubleFunction<String> values(
            Path file, Mdp<String, String> mdp, Charset encoding, Consumer<String> notes) {
        double[] values = new double[mdp.states().size()];
        BitSet missing = new BitSet();
        missing.set(0, values.length);
        for (StateRow row : Input.from(file, () -> rows(file, mdp, encoding, Wanted.VALUES))) {
            int state = mdp.indexOf(row.state());
            values[state] = row.value();
            missing.clear(state);
        }
        // Which states are terminal is not known, unless the model is stored.
        List<String> live = missing.stream()
                .mapToObj(mdp.states()::get)
                .filter(state -> !mdp.isStored() || !mdp.isTerminal(state))
                .toList();
        if (!live.isEmpty()) {
            notes.accept(file.getFileName() + " has no value for " + Wording.count(live.size(), "state") + ", such as '"
                    + live.get(0) + "', so 0 is taken");
        }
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
                    && mdp.isStored()
                    && row.action() != null
                    && row.probability() != 0
                    && !mdp.isTerminal(row.state())) {
                IndexedMdp.of(mdp).pairOf(state, row.action());
            }
            if (wanted == Wanted.VALUES && Double.isNaN(row.value())) {
                throw new ModelException("the value of state '" + row.state() + "' is not a number");
            }
        };
        return rows(file, encoding, wanted, check);
    }

    private static List<StateRow> rows(Path file, Charset encoding, Wanted wanted, Consumer<StateRow> check)
            throws IOException {
        String extension = Input.extension(file);
        if (!extension.equals("json") && !extension.equals("npz")) {
            return StateTable.read(file, encoding, wanted, check);
        }
        List<StateRow> rows =
                extension.equals("json") ? JsonAnswers.read(file, encoding, wanted) : NpzAnswers.read(file, wanted);
        rows.forEach(check);
        return rows;
    }
}
