package dev.howard.io.npz;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.Packer;
import dev.howard.io.base.StateRow;
import dev.howard.io.data.Answer;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.solve.Solution;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Answers as NumPy arrays, by state. A terminal state's action is -1. Where names are not just numbers, the arrays
 * {@code state_names} and {@code action_names} give them.
 */
public final class NpzAnswers {
    private NpzAnswers() {}

    public static void write(Answer answer, OutputStream out) throws IOException {
        Mdp<String, String> mdp = answer.solution().mdp();
        int[] shown = answer.states().toArray();
        List<Solution.Entry<String, String>> entries =
                Arrays.stream(shown).mapToObj(answer.solution().entries()::get).toList();
        NpzWriter npz = new NpzWriter(out);
        npz.doubles("value", shown.length, k -> entries.get(k).value());
        npz.doubles("lower", shown.length, k -> entries.get(k).lower());
        npz.doubles("upper", shown.length, k -> entries.get(k).upper());
        if (answer.hasBias()) {
            npz.doubles(
                    "bias",
                    shown.length,
                    k -> answer.solution().bias(entries.get(k).state()));
        }
        boolean numbered = mdp.actions().stream().allMatch(action -> Numerals.index(action) >= 0);
        Packer actions = npz.array("action", "<i8", shown.length);
        for (Solution.Entry<String, String> entry : entries) {
            String action = entry.action();
            actions.putLong(
                    action == null
                            ? -1
                            : numbered ? Numerals.index(action) : mdp.actions().indexOf(action));
        }
        if (!numbered) {
            npz.strings("action_names", mdp.actions());
        }
        if (!IntStream.range(0, shown.length)
                .allMatch(k -> Numerals.index(entries.get(k).state()) == k)) {
            npz.strings(
                    "state_names", entries.stream().map(Solution.Entry::state).toList());
        }
        npz.finish();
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
