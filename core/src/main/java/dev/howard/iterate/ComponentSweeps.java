package dev.howard.iterate;

import dev.howard.graph.Graph;
import dev.howard.operator.GreedyBackup;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import org.jspecify.annotations.Nullable;

/**
 * Gauss-Seidel value iteration on one strongly connected component, successors first. That needs no set-up, and is soon done
 * where cycles are seldom taken.
 */
final class ComponentSweeps {
    /** The value of a state that has none yet. A step to it counts as staying put. */
    private static final double UNKNOWN = Double.NaN;

    /** Up to this many states the loop's set-up weighs more, and sweeps get longer to prove themselves. */
    private static final int MOST_STATES_FOR_LONG_TRIAL = 500;

    /** Once its free sweeps are over, each must shrink the residual by this factor. */
    private static final double SLOWEST_RATE = 0.7;

    /** A large component's trial ends early, after two sweeps in a row that shrink the sum of the changes by less. */
    private static final double CRAWLING_RATE = 0.8;

    /** Passing over a state, as a share of updating it. */
    private static final double COST_OF_SKIPPING = 0.05;

    private final GreedyBackup greedy;
    private final SparseProblem problem;
    private final Choices choices;
    private final Guess guess;
    private final Run run;
    private final double[] values;
    private final ResidualLimits limits;
    private final @Nullable Graph into;

    /** The states with a successor that has changed since their last update. */
    private final boolean[] stale;

    private double updates;

    /** The sum of the changes in the last sweep. */
    private double moved;

    /** {@code into} leads from each state to those of its predecessors that lie on a cycle. Without it, each sweep updates all. */
    ComponentSweeps(SparseProblem problem, @Nullable Graph into, Guess guess, ResidualLimits limits, Run run) {
        this(problem, into, guess, limits, run, new boolean[problem.states()]);
    }

    private ComponentSweeps(
            SparseProblem problem, @Nullable Graph into, Guess guess, ResidualLimits limits, Run run, boolean[] stale) {
        this.problem = problem;
        this.run = run;
        this.into = into;
        this.stale = stale;
        this.greedy = GreedyBackup.withUnknownValues(problem, guess);
        this.choices = problem.choices();
        this.guess = guess;
        this.values = guess.values();
        this.limits = limits.above(choices.rounding);
    }

    /** For components that neither lead to those that this one is at work on, nor are led to by them. */
    ComponentSweeps forAnotherThread() {
        return new ComponentSweeps(problem, into, guess, limits, run, stale);
    }

    /** Solves a state whose successors, but for itself, are solved. */
    void settle(int state) {
        values[state] = UNKNOWN;
        values[state] = choose(state);
    }

    /**
     * Sweeps some states while that converges fast. Returns whether each is within its limit.
     *
     * @param trusted whether sweeps have served these states before
     */
    boolean converges(int[] states, boolean trusted) {
        for (int state : states) {
            stale[state] = true;
            // From 0, a value would have to count its way down round every cycle that costs something.
            if (!guess.informed() && alwaysCosts(state)) {
                values[state] = UNKNOWN;
            }
        }
        boolean small = states.length < MOST_STATES_FOR_LONG_TRIAL;
        double freeSweeps = small || trusted ? 20 : 10;

        double benchmark = Double.POSITIVE_INFINITY;
        double worst;
        updates = 0;
        double before = Double.POSITIVE_INFINITY;
        int crawling = 0;
        for (boolean converging = true; (worst = sweep(states)) > 0 && converging; before = moved) {
            crawling = moved > CRAWLING_RATE * before ? crawling + 1 : 0;
            double beyond = updates / states.length - freeSweeps;
            benchmark = beyond < 0 ? worst : benchmark;
            converging = (small || crawling < 2)
                    && (beyond < 0 || worst < benchmark * Math.pow(SLOWEST_RATE, beyond - 1))
                    && !run.isOverdue();
        }
        for (int state : states) {
            if (Double.isNaN(values[state])) {
                values[state] = 0;
                worst = Double.MAX_VALUE;
            }
        }
        return worst == 0;
    }

    /** Returns the greatest change as a multiple of its limit. States within theirs are left alone, so 0 is exact. */
    private double sweep(int[] states) {
        double worst = 0;
        int updated = 0;
        moved = 0;
        for (int state : states) {
            if (!stale[state]) {
                continue;
            }
            stale[state] = into == null;
            updated++;
            double value = choose(state);
            double change = Math.abs(value - values[state]);
            double limit = limits.at(state, value);
            if (!(change <= limit) && !Double.isNaN(value)) {
                values[state] = value;
                moved += change;
                markPredecessors(state);
                if (!(change <= worst * limit)) {
                    worst = change / limit < Double.MAX_VALUE ? change / limit : Double.MAX_VALUE;
                }
            }
        }
        updates += updated + COST_OF_SKIPPING * states.length;
        return worst;
    }

    private void markPredecessors(int state) {
        if (into != null) {
            for (int edge = into.start[state]; edge < into.start[state + 1]; edge++) {
                stale[into.target[edge]] = true;
            }
        }
    }

    /** Gives a state its best pair, and returns its value. */
    private double choose(int state) {
        double best = greedy.apply(state);
        return best == Double.NEGATIVE_INFINITY ? UNKNOWN : best;
    }

    private boolean alwaysCosts(int state) {
        Range rewards = Range.of(choices.reward, choices.firstPair[state], choices.firstPair[state + 1]);
        return rewards.high() < 0;
    }
}
