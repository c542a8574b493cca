package dev.howard.io.npz;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.StateRow;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.Answer;
import dev.howard.model.ModelException;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;

/**
 * Answers as NumPy arrays, by state. The action is -1 where a state is terminal, or the policy mixes. Where names are not
 * just numbers, the arrays {@code state_names} and {@code action_names} give them. What belongs to a state and an action
 * is a sparse matrix: for {@code q}, the arrays {@code q}, {@code q_state} and {@code q_action}.
 */
public final class NpzAnswers {
    private static final String POLICY = "policy";

    private final Solution<String, String> solution;
    private final int[] shown;
    private final NpzWriter npz;
    private final TextIndex actions = new TextIndex();
    private final boolean numberedActions;

    private NpzAnswers(Answer answer, OutputStream out) {
        solution = answer.solution();
        shown = answer.states().toArray();
        npz = new NpzWriter(out);
        if (solution.mdp().isStored()) {
            solution.mdp().actions().forEach(actions::add);
        } else {
            solution.mdp()
                    .states()
                    .forEach(state -> solution.shares(state).keySet().forEach(actions::add));
            answer.actionValues()
                    .ifPresent(values -> Arrays.stream(shown)
                            .forEach(state -> values.apply(name(state)).keySet().forEach(actions::add)));
        }
        numberedActions = actions.list().stream().allMatch(name -> Numerals.index(name) >= 0);
    }

    public static void write(Answer answer, OutputStream out) throws IOException {
        new NpzAnswers(answer, out).write(answer);
    }

    private void write(Answer answer) throws IOException {
        boolean numberedStates = writeEntries();
        if (answer.hasBias()) {
            npz.doubles("bias", shown.length, k -> solution.bias(name(shown[k])));
        }
        if (answer.hasBiasBounds()) {
            npz.doubles(
                    "bias_lower",
                    shown.length,
                    k -> solution.biasBounds(name(shown[k])).lower());
            npz.doubles(
                    "bias_upper",
                    shown.length,
                    k -> solution.biasBounds(name(shown[k])).upper());
        }
        if (!numberedActions) {
            npz.strings("action_names", actions.list());
        }
        if (!numberedStates) {
            npz.strings("state_names", Arrays.stream(shown).mapToObj(this::name).toList());
        }
        if (solution.mixes()) {
            writePairs(POLICY, solution::shares);
        }
        if (answer.actionValues().isPresent()) {
            writePairs("q", answer.actionValues().get());
        }
        if (answer.ties().isPresent()) {
            writePairs("ties", answer.ties().get().andThen(NpzAnswers::ones));
        }
        Estimate start = answer.start();
        npz.scalar("start", start.value());
        npz.scalar("start_lower", start.lower());
        npz.scalar("start_upper", start.upper());
        npz.finish();
    }

    /** Returns whether the states' names are their places. */
    private boolean writeEntries() throws IOException {
        List<Solution.Entry<String, String>> entries = solution.entries();
        double[] value = new double[shown.length];
        double[] lower = new double[shown.length];
        double[] upper = new double[shown.length];
        long[] action = new long[shown.length];
        boolean numbered = true;
        for (int k = 0; k < shown.length; k++) {
            Solution.Entry<String, String> entry = entries.get(shown[k]);
            String taken = entry.action();
            value[k] = entry.value();
            lower[k] = entry.lower();
            upper[k] = entry.upper();
            action[k] = taken == null ? -1 : number(taken);
            numbered &= Numerals.index(entry.state()) == k;
        }
        npz.array("value", "<f8", shown.length).putDoubles(value);
        npz.array("lower", "<f8", shown.length).putDoubles(lower);
        npz.array("upper", "<f8", shown.length).putDoubles(upper);
        npz.array("action", "<i8", shown.length).putLongs(action);
        return numbered;
    }

    private void writePairs(String name, Function<String, Map<String, Double>> byState) throws IOException {
        LongStream.Builder places = LongStream.builder();
        LongStream.Builder numbers = LongStream.builder();
        DoubleStream.Builder amounts = DoubleStream.builder();
        for (int k = 0; k < shown.length; k++) {
            for (Map.Entry<String, Double> pair : byState.apply(name(shown[k])).entrySet()) {
                places.add(k);
                numbers.add(number(pair.getKey()));
                amounts.add(pair.getValue());
            }
        }
        double[] all = amounts.build().toArray();
        npz.array(name, "<f8", all.length).putDoubles(all);
        npz.array(name + "_state", "<i8", all.length).putLongs(places.build().toArray());
        npz.array(name + "_action", "<i8", all.length).putLongs(numbers.build().toArray());
    }

    private static Map<String, Double> ones(List<String> names) {
        Map<String, Double> ones = new LinkedHashMap<>();
        names.forEach(name -> ones.put(name, 1.0));
        return ones;
    }

    private int number(String action) {
        return numberedActions ? Numerals.index(action) : actions.find(action);
    }

    private String name(int state) {
        return solution.mdp().states().get(state);
    }

    public static List<StateRow> read(Path file, StateRow.Wanted wanted) throws IOException {
        try (Archive archive = new Archive(file)) {
            boolean acts = wanted == StateRow.Wanted.ACTIONS;
            List<String> states = names(archive, "state_names");
            List<String> actions = names(archive, "action_names");
            if (acts && archive.has(POLICY + "_state")) {
                return readShares(archive, states, actions);
            }
            NamedArrays.Array array = archive.open(acts ? "action" : "value");
            List<StateRow> rows = new ArrayList<>();
            for (int state = 0; state < array.size(); state++) {
                double number = array.values().nextDouble();
                if (state >= states.size() || (acts && (number != Math.rint(number) || number >= actions.size()))) {
                    throw new ModelException(
                            "entry " + state + " of " + array.name() + " has no state, or is no action");
                }
                rows.add(new StateRow(
                        states.get(state), acts && number >= 0 ? actions.get((int) number) : null, 1, number));
            }
            return rows;
        }
    }

    private static List<StateRow> readShares(Archive archive, List<String> states, List<String> actions)
            throws IOException {
        double[] shares = numbers(archive, POLICY);
        double[] places = numbers(archive, POLICY + "_state");
        double[] taken = numbers(archive, POLICY + "_action");
        if (places.length != shares.length || taken.length != shares.length) {
            throw new ModelException("the arrays policy, policy_state and policy_action must have one length");
        }
        List<StateRow> rows = new ArrayList<>();
        for (int k = 0; k < shares.length; k++) {
            if (!isPlace(places[k], states) || !isPlace(taken[k], actions)) {
                throw new ModelException("entry " + k + " of policy has no state, or no action");
            }
            rows.add(new StateRow(states.get((int) places[k]), actions.get((int) taken[k]), shares[k], Double.NaN));
        }
        return rows;
    }

    private static boolean isPlace(double number, List<String> names) {
        return number == Math.rint(number) && number >= 0 && number < names.size();
    }

    private static double[] numbers(Archive archive, String name) throws IOException {
        NamedArrays.Array array = archive.open(name);
        DoubleStream.Builder numbers = DoubleStream.builder();
        for (long k = 0; k < array.size(); k++) {
            numbers.add(array.values().nextDouble());
        }
        return numbers.build().toArray();
    }

    private static List<String> names(Archive archive, String name) throws IOException {
        return archive.has(name) ? archive.strings(name) : Numerals.names(() -> Integer.MAX_VALUE);
    }
}
