package dev.howard.io.npz;

import dev.howard.io.base.AbsorbingForm;
import dev.howard.io.base.LittleEndianWriter;
import dev.howard.io.base.Numerals;
import dev.howard.io.data.Model;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.store.IndexedMdp;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;

/** Writes a model as QuantEcon's state-action pairs. */
public final class NpzModels {
    private NpzModels() {}

    /** Whether a file says all of an objective. */
    public static boolean keeps(Objective objective) {
        return objective.discount() < 1
                && objective.hasShortDiscount()
                && objective.horizon().isEmpty()
                && !objective.isSoft();
    }

    /** Whether all actions are named by numbers that a file can hold. */
    public static boolean keepsActions(Mdp<String, String> mdp) {
        return mdp.actions().stream()
                .mapToInt(Numerals::index)
                .allMatch(number -> number >= 0 && number < Counts.MAX_ACTIONS);
    }

    public static void write(Model model, OutputStream out) throws IOException {
        AbsorbingForm absorbing = new AbsorbingForm(model.mdp());
        int[] numbers = model.mdp().actions().stream().mapToInt(Numerals::index).toArray();
        if (!keepsActions(model.mdp())) {
            Arrays.setAll(numbers, k -> k);
        }
        NpzWriter npz = new NpzWriter(out);
        LittleEndianWriter to = npz.array("s_indices", "<i4", absorbing.choices);
        absorbing.forEach(choice -> to.putInt(choice.state()));
        npz.array("a_indices", "<i4", absorbing.choices);
        absorbing.forEach(choice -> to.putInt(
                choice.pair() < 0 ? 0 : numbers[IndexedMdp.of(model.mdp()).actionIndexOfPair(choice.pair())]));
        absorbing.packRewards(npz.array("R", "<f8", absorbing.choices));
        absorbing.packStarts(npz.array("indptr", "<i8", absorbing.choices + 1));
        absorbing.packNext(npz.array("indices", "<i8", absorbing.transitions));
        absorbing.packProbabilities(npz.array("data", "<f8", absorbing.transitions));
        Objective objective = model.objective().orElse(null);
        if (objective != null && objective.discount() < 1) {
            npz.scalar("discount", objective.discount());
        }
        if (model.costs()) {
            npz.scalar("minimize", 1);
        }
        npz.finish();
    }
}
