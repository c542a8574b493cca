package dev.howard.analyze;

import dev.howard.criteria.Task;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.solve.Solution;
import dev.howard.sparse.Choices;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/**
 * The states whose chance of reaching a target is exactly 0 or exactly 1. The graph alone tells, so no rounding is involved.
 *
 * @param never by number, those with the chance 0
 * @param surely those with the chance 1
 */
public record Certainty(BitSet never, BitSet surely) {
    /** Under an optimal policy. It is empty for another criterion, and for intervals over a horizon, where nature may change the graph. */
    public static Optional<Certainty> ofOptimum(Mdp<?, ?> mdp, Objective objective) {
        return of(mdp, objective.on(mdp), _ -> true, objective.minimize());
    }

    /** The same, under a policy that was evaluated. */
    public static Optional<Certainty> ofPolicy(Solution<?, ?> evaluated) {
        double[] shares = evaluated.pairShares();
        return of(evaluated.mdp(), evaluated.objective(), pair -> shares[pair] > 0, /* shuns= */ null);
    }

    /** {@code shuns} says whether the policy is to keep away from the target, and is null if it takes all the pairs by chance. */
    private static Optional<Certainty> of(
            Mdp<?, ?> mdp, Objective objective, IntPredicate taken, @Nullable Boolean shuns) {
        if (objective.criterion() != Objective.Criterion.REACH
                || mdp.steps().isPresent()
                || (mdp.form() == Form.INTERVALS && objective.horizon().isPresent())) {
            return Optional.empty();
        }
        Task task = Task.of(mdp, objective);
        Reachability paths = new Reachability(task.choices());
        boolean[] usable =
                Flags.where(task.choices().pairs(), pair -> !task.isOver(paths.stateOf(pair)) && taken.test(pair));
        boolean allMay = Boolean.TRUE.equals(shuns);
        boolean oneMust = Boolean.FALSE.equals(shuns);
        boolean[] may;
        boolean[] must;
        if (objective.horizon().isPresent()) {
            may = within(
                    paths, task.target(), usable, objective.horizon().getAsInt(), allMay, /* allOutcomes= */ false);
            must = within(
                    paths, task.target(), usable, objective.horizon().getAsInt(), !oneMust, /* allOutcomes= */ true);
        } else {
            may = allMay ? paths.cannotAvoid(task.target(), usable).states() : paths.mayReach(task.target(), usable);
            must = oneMust
                    ? paths.surelyReach(task.target(), usable).states()
                    : Flags.not(paths.mayReach(Flags.not(may), usable));
        }
        Certainty found = new Certainty(new BitSet(), new BitSet());
        for (int state = 0; state < mdp.states().size(); state++) {
            found.never.set(state, !may[state]);
            found.surely.set(state, must[state]);
        }
        return Optional.of(found);
    }

    /** The states that get to a set within some steps: by one or all of their pairs, and by one or all of a pair's outcomes. */
    private static boolean[] within(
            Reachability paths, boolean[] set, boolean[] usable, int steps, boolean allPairs, boolean allOutcomes) {
        Choices choices = paths.choices;
        boolean[] reached = set;
        for (int step = 0; step < steps; step++) {
            boolean[] last = reached;
            boolean[] outside = Flags.not(last);
            boolean[] good = Flags.where(
                    usable.length,
                    pair -> usable[pair]
                            && (allOutcomes ? paths.chanceOf(outside, pair) == 0 : paths.chanceOf(last, pair) > 0));
            boolean[] some = paths.statesOf(good);
            boolean[] spoilt = paths.statesOf(Flags.without(usable, good));
            reached =
                    Flags.where(choices.states, state -> last[state] || (some[state] && !(allPairs && spoilt[state])));
            if (Arrays.equals(reached, last)) {
                break;
            }
        }
        return reached;
    }
}
