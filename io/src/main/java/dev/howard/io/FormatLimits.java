package dev.howard.io;

import dev.howard.io.base.AbsorbingForm;
import dev.howard.io.base.ArrayNames;
import dev.howard.io.base.Numerals;
import dev.howard.io.checker.CheckerWriter;
import dev.howard.io.data.Model;
import dev.howard.io.data.Summary;
import dev.howard.io.npz.NpzModels;
import dev.howard.io.table.StateColumns;
import dev.howard.model.Mdp;
import dev.howard.store.IndexedMdp;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** What a format cannot keep of a model. */
final class FormatLimits {
    private FormatLimits() {}

    static List<String> of(Model model, ModelFormat format) {
        boolean table = format.isTable();
        boolean checker = !table && format != ModelFormat.NUMPY;
        Mdp<String, String> mdp = model.mdp();
        List<String> losses = new ArrayList<>();
        if (!table && !mdp.states().equals(Numerals.names(mdp.states()::size))) {
            losses.add("this format numbers the states, in the order in which howard lists them");
        }
        if (format == ModelFormat.NUMPY && !NpzModels.keepsActions(mdp)) {
            losses.add("this format numbers the actions, from 0 in this order: " + ArrayNames.some(mdp.actions()));
        }
        if (!table && AbsorbingForm.hasTerminalTransitions(mdp)) {
            losses.add("terminal transitions now lead to an added state, "
                    + mdp.states().size());
        }
        if (!checker && mdp.labels().stream().anyMatch(label -> !label.equals(Mdp.START))) {
            losses.add("this format keeps no labels");
        }
        start(mdp, checker).ifPresent(losses::add);
        if (!IndexedMdp.of(mdp).namedRewards.isEmpty()) {
            losses.add("this file does not keep the named rewards "
                    + IndexedMdp.of(mdp).namedRewards.keySet());
        }
        List<String> parts = model.variables().names();
        if (table && !parts.isEmpty() && !StateColumns.replaceNames(model)) {
            losses.add("the variables " + parts + " have columns, but howard reads only the column state back");
        }
        if (!table && !parts.isEmpty() && !(format == ModelFormat.EXPLICIT && CheckerWriter.keepsVariables(model))) {
            losses.add("this format does not keep the variables " + parts);
        }
        if (mdp.hasPayouts() && !(table && mdp.keepsPayouts())) {
            losses.add(
                    "each action now earns its expected reward whatever the outcome, which keeps all values, but not the"
                            + " spread of a simulation" + (table ? "" : "; a table keeps that too"));
        }
        if (!model.rewards().read()) {
            losses.add(
                    format == ModelFormat.NUMPY
                            ? "the model has no rewards, so R is all 0"
                            : "the model has no rewards, nor has this file");
        }
        if (checker && model.costs()) {
            losses.add("this format does not say that the rewards are costs; solve it with --minimize");
        }
        model.objective()
                .filter(stated -> !(format == ModelFormat.NUMPY && NpzModels.keeps(stated)))
                .ifPresent(stated -> losses.add("this format does not keep the objective (" + Summary.describe(stated)
                        + "); give it in options when you solve the file"));
        return losses;
    }

    private static Optional<String> start(Mdp<String, String> mdp, boolean checker) {
        List<String> starts = mdp.starts();
        if (!checker) {
            return starts.isEmpty()
                    ? Optional.empty()
                    : Optional.of("this format does not keep the start; name it with --start");
        }
        if (!mdp.labels().contains(Mdp.START)) {
            return Optional.of("this format needs a start, which is now state 0");
        }
        return starts.size() == mdp.select(Mdp.START).cardinality()
                ? Optional.empty()
                : Optional.of("this format keeps the states of the start, but not their probabilities");
    }
}
