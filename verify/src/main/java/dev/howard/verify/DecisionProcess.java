package dev.howard.verify;

import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Reduction;
import java.util.BitSet;
import java.util.stream.IntStream;

/**
 * A model as an objective sees it. Its nodes are the states and, if outcomes end the process, two more that they lead
 * to: one for ending in the target, and one for ending anywhere else.
 */
final class DecisionProcess {
    final Mdp<?, ?> model;
    final NumberedMdp mdp;
    final Objective objective;
    final double discount;
    final int states;
    final int nodes;
    final boolean reach;

    /** Whether nature picks the probabilities. */
    final boolean robust;

    /** What it is worth to go on for ever without earning anything, or to end outside the target. */
    final double worthOfMissing;

    /** By node, whether the process is over there, whatever actions the model gives it. */
    final boolean[] over;

    private final BitSet target;

    DecisionProcess(Mdp<?, ?> given, Objective goal) {
        Reduction<?, ?> plain = Reduction.of(given, goal);
        model = plain.mdp();
        objective = plain.objective();
        robust = model.form() == Form.INTERVALS;
        discount = objective.discount();
        mdp = model.numbered();
        states = mdp.states();
        IntStream pairs = IntStream.range(0, mdp.firstPair(states));
        // The steps of a horizon may differ in that, and share their arrays.
        nodes = states
                + (objective.horizon().isPresent() || pairs.anyMatch(pair -> mdp.outcomes(pair) > mdp.steps(pair))
                        ? 2
                        : 0);
        reach = objective.criterion() == Criterion.REACH;
        boolean free = reach || objective.target().isEmpty();
        worthOfMissing = free || objective.horizon().isPresent() ? 0 : Double.POSITIVE_INFINITY;
        target = objective.target().map(model::select).orElseGet(BitSet::new);
        target.set(states);
        BitSet avoid = objective.avoid().map(model::select).orElseGet(BitSet::new);
        over = new boolean[nodes];
        for (int node = 0; node < nodes; node++) {
            over[node] = node >= states || target.get(node) || avoid.get(node) || actions(node) == 0;
        }
    }

    int actions(int state) {
        return mdp.firstPair(state + 1) - mdp.firstPair(state);
    }

    /** Whether a state chooses among several actions at a temperature. */
    boolean isSoft(int state) {
        return objective.isSoft() && actions(state) > 1;
    }

    /** The value of a node at which the process is over. */
    double worth(int node) {
        return !target.get(node) ? worthOfMissing : reach ? 1 : 0;
    }

    double reward(int pair) {
        return reach ? 0 : mdp.reward(pair);
    }

    /** The node that an outcome leads to. */
    int next(int pair, int outcome) {
        int state = mdp.next(pair, outcome);
        return outcome < mdp.steps(pair) ? state : state >= 0 && target.get(state) ? states : states + 1;
    }

    /** All states, on all cores if there are enough pairs to repay that. */
    IntStream eachState() {
        IntStream all = IntStream.range(0, states);
        return mdp.firstPair(states) < 1 << 13 ? all : all.parallel();
    }

    /** A verdict that names a state and, unless the pair is -1, its action. */
    Verdict flaw(Verdict.Result result, int state, int pair, String reason) {
        String action = pair < 0 ? "" : ", action '" + model.actions().get(mdp.action(pair)) + "'";
        return new Verdict(result, "state '" + model.states().get(state) + "'" + action + ": " + reason);
    }
}
