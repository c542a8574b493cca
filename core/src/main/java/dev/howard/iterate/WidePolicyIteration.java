package dev.howard.iterate;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Side;
import dev.howard.certify.Tolerance;
import dev.howard.certify.WideBounds;
import dev.howard.certify.WideBounds.Advantage;
import dev.howard.evaluate.Evaluators;
import dev.howard.graph.Reachability;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.ProblemKind.Discounted;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WideVector;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The last resort, for a process that can idle for 1e15 steps and more, as on a slippery grid with room to keep away from
 * the holes. What decides then are differences of values far below the digits of a double, so values are kept exactly and
 * policies evaluated by elimination.
 *
 * <p>It solves a model that is tilted one way: each probability a few roundings towards the better successors, and a tiny
 * bonus at each step. The values of that leave room for all errors, and are {@link WideBounds}.
 *
 * @param direction 1 to tilt it up, and -1 to tilt it down
 */
record WidePolicyIteration(SparseProblem problem, int direction, double bonus, Run run) {
    /** An evaluation finds about 14 digits with each solve, so this many span all doubles. */
    private static final int MOST_SOLVES = 45;

    /** The bonus, relative to the smallest value, must stay small when the process runs for as long as it can. */
    private static final double[] BONUSES = {1e-40, 1e-100, 1e-200, 1e-280};

    static final double LEAST_BONUS = 1e-303;

    /** Null if elimination would fill in too much, a limit is reached, or nothing can be proven. */
    static @Nullable BoundedValues solve(
            SparseProblem problem, int[] start, double smallest, Tolerance tolerance, Run run) {
        int[] first = start.clone();
        if (problem.kind() instanceof ProblemKind.ShortestPath) {
            new Reachability(problem.choices()).makeProper(first);
        }
        int[] best = first.clone();
        BoundedValues answer = null;
        for (double share : BONUSES) {
            double bonus = Math.max(LEAST_BONUS, share * smallest);
            WideVector upper = new WidePolicyIteration(problem, 1, bonus, run).bounds(best);
            if (upper == null) {
                // Too large a bonus can make a cycle pay, and leave the policy on it.
                System.arraycopy(first, 0, best, 0, best.length);
                continue;
            }
            // The very best policy may wait for ages to rise what the tolerance ignores, so the first is preferred.
            for (int[] policy : List.of(first, best)) {
                Choices chain = problem.choices().following(policy);
                WideVector lower = new WidePolicyIteration(problem.with(chain), -1, bonus, run.unreported())
                        .bounds(chain.firstPairs());
                answer = lower == null ? answer : between(lower, upper, policy);
                if (answer != null && tolerance.excess(answer) <= 1) {
                    return answer;
                }
            }
        }
        return answer;
    }

    private static BoundedValues between(WideVector lower, WideVector upper, int[] policy) {
        BoundedValues answer = BoundedValues.zero(policy.clone());
        answer.witness = (side, state) -> (side == Side.UPPER ? upper : lower).terms(state);
        for (int state = 0; state < policy.length; state++) {
            Range range = new Range(lower.get(state), upper.get(state));
            answer.setWithin(state, range.middle(), range.radius() + 4 * Choices.ROUNDOFF * range.size());
        }
        return answer;
    }

    /** Evaluates and improves the policy, in place, until the tilted model is solved. Null if it fails, as on a cycle that pays. */
    @Nullable
    WideVector bounds(int[] policy) {
        WideVector values = new WideVector(policy.length + 1);
        // A policy that comes up again and again means that underflow has made the iteration cycle.
        Map<Integer, Integer> seen = new HashMap<>();
        int changed = 0;
        while (seen.merge(Arrays.hashCode(policy), 1, Integer::sum) <= MOST_SOLVES && !run.mustStop()) {
            SparseProblem chain = tilted(policy, values);
            // A new policy may idle for far longer, and would pile up the old one's rounding errors.
            values = changed == 0 ? values : new WideVector(policy.length + 1);
            if (!evaluate(chain, values)) {
                return null;
            }
            int[] before = policy.clone();
            double rise = improve(policy, values);
            changed = Vectors.differences(before, policy);
            run.report(changed, 1, rise, Double.POSITIVE_INFINITY);
            if (rise == 0) {
                return WideBounds.hold(problem, values, direction) ? values : null;
            }
        }
        return null;
    }

    /** Corrects the values until they are the chain's. Returns whether it got there. */
    private boolean evaluate(SparseProblem chain, WideVector values) {
        int[] pairs = chain.choices().firstPairs();
        double[] residual = new double[pairs.length];
        Function<double[], WideVector> solver = null;
        for (int solves = 0; solves < MOST_SOLVES && values.isFinite(); solves++) {
            boolean done = true;
            for (int state = 0; state < pairs.length; state++) {
                if (pairs[state] != NONE) {
                    Advantage left = Advantage.of(chain, values, state, pairs[state]);
                    double allowed = (tilt() * left.size() + bonus) / 8;
                    // Chasing the rounding in one state would bury the far smaller residuals of others.
                    residual[state] = Math.abs(left.amount()) <= allowed / 2 ? 0 : left.amount();
                    done &= Math.abs(left.amount()) <= allowed;
                }
            }
            if (done) {
                return true;
            }
            solver = solver != null ? solver : Evaluators.exact(chain.choices(), run.monitor()::isOutOfTime);
            if (solver == null || run.monitor().isOutOfTime()) {
                return false;
            }
            values.add(solver.apply(residual));
        }
        return false;
    }

    /** Returns the most that a state adds to its value by another pair, or by tilting its own anew. */
    private double improve(int[] policy, WideVector values) {
        Choices choices = problem.choices();
        double most = 0;
        for (int state = 0; state < policy.length; state++) {
            double best = 0;
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                Advantage advantage = Advantage.of(problem, values, state, pair);
                double room = tilt() * advantage.size() + 8 * choices.rewardError(pair) + bonus;
                double rise = direction * advantage.amount() + room / 4;
                if (rise > best) {
                    best = rise;
                    policy[state] = pair;
                }
            }
            most = Math.max(most, best);
        }
        return most;
    }

    /** The policy's chain, with the discount made a step to one more, terminal state. */
    private SparseProblem tilted(int[] policy, WideVector values) {
        Choices choices = problem.choices();
        ChoicesBuilder chain = new ChoicesBuilder(policy.length + 1, policy.length, policy.length);
        for (int state = 0; state < policy.length; state++) {
            int pair = policy[state];
            if (pair != NONE) {
                for (int k = choices.begin(pair); k < choices.end(pair) && problem.discount() > 0; k++) {
                    int next = choices.rows.column[k];
                    double chance = problem.discount() * choices.rows.probability[k];
                    chain.rows.add(next, tilted(chance, values.difference(next, state)));
                }
                if (problem.kind() instanceof Discounted) {
                    chain.rows.add(policy.length, tilted(problem.leak(), -values.get(state)));
                }
                double reward = choices.reward[pair];
                chain.finishPair(tilted(reward, reward) + direction * (8 * choices.rewardError(pair) + bonus), 0);
            }
            chain.finishState();
        }
        chain.finishState();
        return SparseProblem.shortestPath(chain.build(choices.rounding));
    }

    /** The share by which a probability or a reward is moved. */
    private double tilt() {
        return 24 * problem.choices().rounding;
    }

    private double tilted(double weight, double worth) {
        return weight * (1 + direction * tilt() * Math.signum(worth));
    }
}
