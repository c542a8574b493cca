package dev.howard.criteria;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.ExactSums;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.graph.Region;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;

/** What going round for ever does to a sum of rewards. In any end component not listed here, it loses without limit. */
final class Cycles {
    /** The end components in which every reward is 0. */
    final EndComponents free;

    /** The states from which the policy gains without limit. */
    final boolean[] gaining;

    /** The states of end components whose best cycle has gains and losses that cancel. */
    final boolean[] cancelling;

    /** The states of end components of which doubles, or the time allowed, could not tell which it is. */
    final boolean[] undecided;

    /** By cancelling state, about its relative value; otherwise 0. */
    final double[] values;

    /** The relative values that prove the sign of each gain. */
    ExactSums potential = ExactSums.ZERO;

    /** Looks at usable pairs, and writes a policy for the gaining states. */
    Cycles(Reachability paths, boolean[] usable, int[] policy, Run run) {
        Choices choices = paths.choices;
        double[] reward = choices.reward;
        free = EndComponents.of(paths, Flags.where(usable.length, pair -> usable[pair] && reward[pair] == 0));
        cancelling = new boolean[choices.states];
        undecided = choices.largestRewardError > 0 ? inDoubt(paths, usable) : new boolean[choices.states];
        values = new double[choices.states];
        Range rewards = Range.of(reward, 0, choices.pairs());
        gaining = rewards.high() > 0 ? gainingWithoutLoss(paths, usable, policy) : new boolean[choices.states];
        if (rewards.high() > 0 && rewards.low() < 0) {
            weighMixed(paths, usable, policy, run);
        }
    }

    /** The states that can take again and again a pair whose reward is so near 0 that its sign is not known. */
    private static boolean[] inDoubt(Reachability paths, boolean[] usable) {
        Choices choices = paths.choices;
        boolean[] doubtful =
                Flags.where(usable.length, pair -> choices.rewardError(pair) > Math.abs(choices.reward[pair]));
        return Flags.first(doubtful) < 0
                ? new boolean[choices.states]
                : paths.statesOf(
                        Flags.both(doubtful, EndComponents.of(paths, usable).inside()));
    }

    private static boolean[] gainingWithoutLoss(Reachability paths, boolean[] usable, int[] policy) {
        double[] reward = paths.choices.reward;
        EndComponents lossless =
                EndComponents.of(paths, Flags.where(usable.length, pair -> usable[pair] && reward[pair] >= 0));
        boolean[] paying = new boolean[policy.length];
        for (int pair = 0; pair < usable.length; pair++) {
            if (lossless.inside()[pair] && reward[pair] > 0) {
                paying[paths.stateOf(pair)] = true;
                policy[paths.stateOf(pair)] = pair;
            }
        }
        return paths.steerTowards(paying, lossless.inside(), policy);
    }

    /** Where gains and losses mix, the sign of the best average decides. Free cycles would hide it, and are collapsed. */
    private void weighMixed(Reachability paths, boolean[] usable, int[] policy, Run run) {
        boolean[] open = Flags.not(paths.surelyReach(gaining, usable).states());
        ShortestPathReduction reduced =
                new ShortestPathReduction(paths, paths.choices, new Region(open, usable), free, _ -> null, run);
        Quotient quotient = reduced.quotient;
        Choices choices = reduced.choices;
        Reachability here = new Reachability(choices, run);
        EndComponents components = EndComponents.of(here);
        ComponentGains gains = new ComponentGains(choices, components, Guess.blank(choices.states));
        Range[] gain = new Range[components.count()];
        for (int pair = 0; pair < choices.pairs(); pair++) {
            int component = components.of()[here.stateOf(pair)];
            if (components.inside()[pair] && choices.reward[pair] > 0 && gain[component] == null) {
                gain[component] = gains.solve(component, ComponentGains.SIGN, run.auxiliary());
            }
        }
        int[] images = quotient.image;
        ExactSums relative = gains.potential();
        potential = (side, state) -> (images[state] == NONE ? ExactSums.ZERO : relative).at(side, images[state]);
        int[] gainingPolicy = Vectors.filled(choices.states, NONE);
        for (int state = 0; state < policy.length; state++) {
            int image = images[state];
            Range range = image == NONE || !components.contains(image)
                    ? null
                    : gain[components.of()[image]];
            if (range == null || range.high() < 0) {
                continue;
            }
            if (range.size() == 0) {
                cancelling[state] = true;
                values[state] = gains.values[image];
            } else if (!(range.low() > 0)) {
                undecided[state] = true;
            } else if (!quotient.passing[state]) {
                gaining[state] = true;
                gainingPolicy[image] = gains.policy[image];
            }
        }
        reduced.lift(gainingPolicy, policy);
        // Collapsing may have hidden a rare step that tips a cycle.
        boolean[] pairs = Flags.both(usable, paths.choices.pairsOf(cancelling));
        if (Flags.first(pairs) >= 0
                && !Cancellation.mayCancel(paths.choices.select(pairs).choices(), values, run)) {
            for (int state = 0; state < cancelling.length; state++) {
                undecided[state] |= cancelling[state];
            }
        }
    }
}
