package dev.howard.store;

import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import dev.howard.sparse.Endings;
import java.util.List;
import java.util.function.Consumer;

/** The outcomes of a model in the terms that a {@link BranchBuffer} takes, for whatever saves one. */
public final class GivenRows {
    private GivenRows() {}

    /**
     * An outcome. States and actions are numbers.
     *
     * @param step {@link BranchBuffer#EVERY_STEP} in a model without steps
     * @param weight as in {@link Branches}, and so is the detail
     */
    public record Row(
            int step, int state, int action, int next, boolean terminal, double weight, double detail, double reward) {}

    /** Whether a model has more to it than one probability and one reward for each outcome. */
    public static boolean areDetailed(Mdp<?, ?> mdp) {
        return mdp.form() != Form.PLAIN || mdp.steps().isPresent();
    }

    /** Whether a state has no actions at any step. */
    public static boolean isAlwaysTerminal(Mdp<?, ?> mdp, int state) {
        PairTable<?> table = IndexedMdp.of(mdp).storage.whole();
        return table.choices().isTerminal(state)
                && table.steps().stream().allMatch(step -> step.choices().isTerminal(state));
    }

    /** Those of a state, step by step. */
    public static <S, A> void forEach(Mdp<S, A> mdp, int state, Consumer<Row> sink) {
        for (int step = 0; step < mdp.steps().orElse(1); step++) {
            IndexedMdp<S, A> model = IndexedMdp.of(mdp.atStep(step));
            Branches branches = model.branches();
            for (int pair : model.choices().pairsOf(state)) {
                List<Payout<S>> payouts = model.payouts(mdp.states().get(state), model.actionOfPair(pair));
                for (int k = 0; k < payouts.size(); k++) {
                    Outcome<S> outcome = payouts.get(k).outcome();
                    int branch = branches == null ? 0 : branches.first()[pair] + k;
                    sink.accept(new Row(
                            mdp.steps().isPresent() ? step : BranchBuffer.EVERY_STEP,
                            state,
                            model.actionIndexOfPair(pair),
                            outcome.next() == null ? Endings.NOWHERE : mdp.indexOf(outcome.next()),
                            outcome.terminal(),
                            branches == null ? outcome.probability() : branches.weight()[branch],
                            branches == null
                                    ? 0
                                    : branches.form() == Form.RATES
                                            ? branches.rewardRate(pair)
                                            : branches.detail()[branch],
                            branches == null
                                    ? payouts.get(k).reward()
                                    : branches.reward(model.choices(), pair, branch)));
                }
            }
        }
    }
}
