package dev.howard.io.npz;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.StateRow;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.Answer;
import dev.howard.model.ModelException;
import dev.howard.solve.Solution;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;

/**
 * Answers as NumPy arrays, by state. A terminal state's action is -1. Where names are not just numbers, the arrays
 * {@code state_names} and {@code action_names} give them.
 */
public final class NpzAnswers {
    private final List<String> actions;
    private final boolean numberedActions;
    private final double[] value;
    private final double[] lower;
    private final double[] upper;
    private final long[] action;
    private boolean numberedStates = true;

    private NpzAnswers(Solution<String, String> solution, int length) {
        actions = solution.mdp().isStored() ? solution.mdp().actions() : taken(solution);
        numberedActions = actions.stream().allMatch(name -> Numerals.index(name) >= 0);
        value = new double[length];
        lower = new double[length];
        upper = new double[length];
        action = new long[length];
    }

    private static List<String> taken(Solution<String, String> solution) {
        TextIndex names = new TextIndex();
        solution.entries().stream()
                .map(Solution.Entry::action)
                .filter(Objects::nonNull)
                .forEach(names::add);
        return names.list();
    }

    public static void write(Answer answer, OutputStream out) throws IOException {
        Solution<String, String> solution = answer.solution();
        int[] shown = answer.states().toArray();
        NpzAnswers arrays = new NpzAnswers(solution, shown.length);
        for (int k = 0; k < shown.length; k++) {
            arrays.set(k, solution.entries().get(shown[k]));
        }
        List<String> states = solution.mdp().states();
        NpzWriter npz = new NpzWriter(out);
        npz.array("value", "<f8", shown.length).putDoubles(arrays.value);
        npz.array("lower", "<f8", shown.length).putDoubles(arrays.lower);
        npz.array("upper", "<f8", shown.length).putDoubles(arrays.upper);
        if (answer.hasBias()) {
            npz.doubles("bias", shown.length, k -> solution.bias(states.get(shown[k])));
        }
        npz.array("action", "<i8", shown.length).putLongs(arrays.action);
        if (!arrays.numberedActions) {
            npz.strings("action_names", arrays.actions);
        }
        if (!arrays.numberedStates) {
            npz.strings(
                    "state_names", Arrays.stream(shown).mapToObj(states::get).toList());
        }
        npz.finish();
    }

    private void set(int k, Solution.Entry<String, String> entry) {
        String taken = entry.action();
        value[k] = entry.value();
        lower[k] = entry.lower();
        upper[k] = entry.upper();
        action[k] = taken == null ? -1 : numberedActions ? Numerals.index(taken) : actions.indexOf(taken);
        numberedStates &= Numerals.index(entry.state()) == k;
    }

    public static List<StateRow> read(Path file, StateRow.Wanted wanted) throws IOException {
        try (Archive archive = new Archive(file)) {
            boolean acts = wanted == StateRow.Wanted.ACTIONS;
            Archive.Array array = archive.open(acts ? "action" : "value");
            List<String> states = names(archive, "state_names");
            List<String> actions = names(archive, "action_names");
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

    private static List<String> names(Archive archive, String name) throws IOException {
        return archive.has(name) ? archive.strings(name) : Numerals.names(() -> Integer.MAX_VALUE);
    }
}
