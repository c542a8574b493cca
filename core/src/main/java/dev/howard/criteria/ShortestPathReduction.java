package dev.howard.criteria;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.graph.Region;
import dev.howard.iterate.ProvenSolver;
import dev.howard.method.Method;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import java.util.Objects;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * What is left to solve after graph analysis, as a stochastic shortest path problem: a {@link Quotient} with rewards, and the
 * way from its answer back to the original states.
 */
final class ShortestPathReduction {
    final Quotient quotient;
    final Choices choices;

    private final Reachability paths;
    private final EndComponents free;
    private final Run run;

    /**
     * @param rewarded the process of {@code paths}, with the rewards that count
     * @param open the states to solve, each end component whole or not at all, and the pairs that may be used
     * @param free the end components in which moving earns nothing
     * @param stay by end component, what staying in it for ever is worth, or null where that is no option
     */
    ShortestPathReduction(
            Reachability paths,
            Choices rewarded,
            Region open,
            EndComponents free,
            IntFunction<@Nullable Range> stay,
            Run run) {
        this.paths = paths;
        this.free = free;
        this.run = run;
        Region solved = new Region(open.states(), Flags.both(open.pairs(), paths.choices.pairsOf(open.states())));
        boolean[] unpaid = solved.pairs().clone();
        for (int pair = 0; pair < unpaid.length; pair++) {
            unpaid[pair] &= rewarded.isUnpaid(pair);
        }
        boolean[] mayStay = Flags.where(free.count(), component -> stay.apply(component) != null);
        boolean[][] inputs = {solved.states(), solved.pairs(), unpaid, free.inside(), mayStay};
        quotient = paths.choices
                .cache()
                .get("quotient", () -> new Quotient(paths, solved, unpaid, free, mayStay, run), inputs);
        choices = withRewards(rewarded, stay);
    }

    private Choices withRewards(Choices rewarded, IntFunction<@Nullable Range> stay) {
        double[] reward = new double[quotient.origin.length];
        double[] error = new double[rewarded.largestRewardError > 0 || free.count() > 0 ? reward.length : 0];
        run.pool().forEachItem(reward.length, reward.length, pair -> {
            int origin = quotient.origin[pair];
            if (origin < 0) {
                Range worth = Objects.requireNonNull(stay.apply(~origin));
                reward[pair] = worth.middle();
                error[pair] = worth.radius();
            } else {
                reward[pair] = rewarded.reward[origin] / quotient.leaving[pair];
                if (rewarded.rewardError(origin) > 0) {
                    error[pair] = 1.01 * rewarded.rewardError(origin) / quotient.leaving[pair];
                }
            }
        });
        return quotient.choices.withRewards(reward, error.length == 0 ? null : error);
    }

    /** Solves it, and fills in the open states of the answer. States that stay in an end component keep their pair. */
    void solveInto(BoundedValues answer, Guess start, Tolerance tolerance) {
        if (choices.states == 1) {
            return;
        }
        int[] image = quotient.image;
        Guess guess = start.mapped(image, firstPolicy(start));
        BoundedValues solved = quotient.lostDigits
                ? BoundedValues.unproven(choices, guess.policy(), guess.values())
                : ProvenSolver.values(SparseProblem.shortestPath(choices), quotient.components, guess, tolerance, run);
        run.pool().forEachItem(image.length, image.length, state -> {
            if (image[state] != NONE) {
                answer.copy(state, solved, image[state]);
            }
        });
        answer.witness =
                (side, state) -> image[state] == NONE ? answer.bound(side, state) : solved.witness(side, image[state]);
        lift(solved.policy, answer.policy);
    }

    /** Writes a policy, or the part of one that is given, for the original states. */
    void lift(int[] policyHere, int[] policy) {
        boolean[] chosen = new boolean[policy.length];
        for (int pair : policyHere) {
            if (pair != NONE && quotient.origin[pair] >= 0) {
                int state = paths.stateOf(quotient.origin[pair]);
                policy[state] = quotient.origin[pair];
                chosen[state] = free.of()[state] != NONE;
            }
        }
        for (int state = 0; state < policy.length; state++) {
            if (quotient.passing[state] && policyHere[quotient.image[state]] != NONE) {
                policy[state] = paths.choices.firstPair[state];
            }
        }
        // The other states of an end component make their way to the one that leaves it.
        if (free.count() > 0) {
            paths.steerTowards(chosen, free.inside(), policy);
        }
    }

    /** The caller's policy, as far as it ends the process. Evaluating in full needs one that does so everywhere. */
    private int[] firstPolicy(Guess start) {
        int[] policy = Vectors.filled(choices.states, NONE);
        if (!start.informed() && run.method() != Method.POLICY) {
            return policy;
        }
        for (int pair = 0; pair < choices.pairs(); pair++) {
            int origin = quotient.origin[pair];
            if (origin >= 0 && start.policy()[paths.stateOf(origin)] == origin) {
                policy[quotient.image[paths.stateOf(origin)]] = pair;
            }
        }
        new Reachability(choices, run).makeProper(policy);
        return policy;
    }
}
