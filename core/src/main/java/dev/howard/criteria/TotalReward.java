package dev.howard.criteria;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Tolerance;
import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Reachability;
import dev.howard.graph.Region;
import dev.howard.model.ModelException;
import dev.howard.model.Objective.Criterion;
import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Range;
import dev.howard.sparse.Vectors;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The expected sum of rewards, and the probability of entering a target, which is such a sum. Graph analysis finds where it is
 * infinite or certain, and leaves a shortest path problem.
 */
final class TotalReward {

    /** See {@link FairCycles}. It has few bits, so that whole numbers stay exact. */
    private static final double FIRST_OFFSET = 1.28125;

    private final Task task;
    private final Choices choices;
    private final Reachability paths;
    private final Guess start;
    private final Tolerance tolerance;
    private final Run run;
    private final BoundedValues answer;
    private final boolean[] usable;

    TotalReward(Task task, Guess start, Tolerance tolerance, Run run) {
        this.task = task;
        this.choices = task.choices();
        this.paths = new Reachability(choices, run);
        this.start = start;
        this.tolerance = tolerance;
        this.run = run;
        answer = BoundedValues.zero(choices.states);
        usable = choices.pairsOf(Flags.not(task.stops()));
    }

    BoundedValues solve() {
        if (task.objective().criterion() == Criterion.REACH) {
            return probability();
        }
        if (task.objective().target().isEmpty()) {
            return forEver();
        }
        return task.objective().minimize() ? leastUntilTarget() : mostUntilTarget();
    }

    private BoundedValues forEver() {
        Cycles cycles = cycles(usable);
        boolean[] noLoss = Flags.where(
                choices.states, state -> task.stops()[state] || cycles.free.contains(state) || cycles.gaining[state]);
        Region sure = paths.surelyReach(noLoss, usable);
        boolean[] safe = sure.states();
        // A state that heads for a gaining cycle may end up elsewhere, where the sum stays finite.
        boolean[] endless = paths.steerTowards(cycles.gaining, sure.pairs(), answer.policy);
        refuse(
                Flags.without(cycles.cancelling, safe),
                "it lies on a cycle whose gains and losses cancel, and no policy is sure to end from it. Use a discount"
                        + " below 1, or the average criterion");
        refuse(
                Flags.without(paths.mayReach(endless, usable), endless),
                "it may lead both to endless gain and to endless loss. Use a discount below 1, or the average criterion");
        boolean[] finite = Flags.without(safe, endless);
        paths.chooseAny(finite, cycles.free.inside(), answer.policy);
        answer.setExactly(endless, Double.POSITIVE_INFINITY);
        answer.setExactly(Flags.not(safe), Double.NEGATIVE_INFINITY);
        answer.potential = cycles.potential;
        return solve(finite, sure.pairs(), cycles, Range.ZERO);
    }

    /** Missing the target counts as an infinite sum, which is then the worst that can happen. */
    private BoundedValues leastUntilTarget() {
        boolean[] finite = paths.surelyReach(task.target(), usable).states();
        boolean[] safePairs = paths.cannotAvoid(Flags.not(finite), usable).pairs();
        Cycles cycles = cycles(safePairs);
        refuse(
                cycles.gaining,
                "it lies on a cycle of negative cost, so each further turn before the target is better."
                        + " Correct the costs, or set a horizon");

        answer.setExactly(Flags.not(finite), Double.NEGATIVE_INFINITY);
        return solve(finite, safePairs, cycles, null);
    }

    /** Missing the target counts as an infinite sum, which is then the best. So no end component is left. */
    private BoundedValues mostUntilTarget() {
        Region trapped = paths.cannotAvoid(task.target(), usable);
        boolean[] clear = Flags.not(trapped.states());
        paths.chooseAny(clear, trapped.pairs(), answer.policy);
        boolean[] endless = paths.steerTowards(clear, usable, answer.policy);
        answer.setExactly(endless, Double.POSITIVE_INFINITY);
        Region open = new Region(Flags.without(Flags.not(endless), task.stops()), usable);
        return solveReduced(choices, open, EndComponents.none(choices), null);
    }

    /**
     * The probability of entering the target. Graph analysis finds where it is exactly 0 and exactly 1; in between, it is
     * the expected sum of the chances of stepping to where it is 1.
     */
    private BoundedValues probability() {
        boolean[] possible;
        boolean[] certain;
        if (task.objective().minimize()) {
            Region trapped = paths.cannotAvoid(task.target(), usable);
            possible = trapped.states();
            paths.chooseAny(Flags.not(possible), trapped.pairs(), answer.policy);
            certain = Flags.not(paths.mayReach(Flags.not(possible), usable));
        } else {
            possible = paths.mayReach(task.target(), usable);
            certain = paths.steerSurely(task.target(), usable, answer.policy);
        }

        boolean[] open = Flags.without(possible, certain);
        boolean[] pairs = choices.pairsOf(open);
        double prize = task.factor();
        double[] reward = new double[choices.pairs()];
        run.pool().forEachItem(reward.length, reward.length, pair -> {
            reward[pair] = pairs[pair] ? prize * paths.chanceOf(certain, pair) : 0;
        });
        // Who minimises would stay in an end component, so none is left among the open states.
        boolean[] mayIdle = task.objective().minimize() ? new boolean[pairs.length] : pairs;
        if (run.pool().parts(reward.length) > 1) {
            // The two slowest analyses run side by side, and the reduction finds them in the cache.
            List<Runnable> analyses = List.of(() -> EndComponents.of(paths, mayIdle), () -> paths.components(pairs));
            run.pool().run(analyses.size(), k -> analyses.get(k).run());
        }
        EndComponents free = EndComponents.of(paths, mayIdle);
        double[] error = choices.largestRewardError == 0 ? null : Vectors.tabulate(reward.length, choices::rewardError);
        solveReduced(choices.withRewards(reward, error), new Region(open, pairs), free, null);
        answer.setExactly(certain, prize);
        return answer;
    }

    /** Abandons the solve if it cannot tell what some cycle does to the sum, since nothing can then be proven. */
    private Cycles cycles(boolean[] pairs) {
        Cycles cycles = new Cycles(paths, pairs, answer.policy, run);
        if (Flags.first(cycles.undecided) >= 0) {
            throw new Run.Abandoned();
        }
        return cycles;
    }

    /** {@code stay} is the worth of idling for ever, or null if that is no option. Fair cycles need a potential first. */
    private BoundedValues solve(boolean[] finite, boolean[] pairs, Cycles cycles, @Nullable Range stay) {
        boolean[] states = Flags.without(finite, task.stops());
        if (Flags.first(Flags.both(cycles.cancelling, finite)) < 0) {
            return solveReduced(choices, new Region(states, pairs), cycles.free, stay);
        }
        Region open = new Region(states, Flags.both(choices.pairsOf(states), pairs));
        FairCycles fair = new FairCycles(paths, cycles, open, FIRST_OFFSET, run);
        // The potential may be far larger than the values, which then need more digits of the rest.
        BoundedValues best = solveAround(fair, stay != null, tolerance.times(1e-3));
        if (tolerance.excess(best) > 1 && !run.mustStop()) {
            fair = new FairCycles(paths, cycles, open, -FIRST_OFFSET, run);
            best = solveAround(fair, stay != null, tolerance.times(1e-9));
        }

        // Going round from s until t earns v(s) - v(t), which is more than v(s) where v(t) is negative.
        double[] upper = best.upper;
        EndComponents fairCycles = fair.components;
        refuse(
                Flags.where(upper.length, state -> stay != null && fairCycles.contains(state) && upper[state] < 0),
                "it lies on a cycle whose gains and losses cancel, and some sums of going round beat ending. For the best"
                        + " policy that ends, give the rewards as costs, and name the end with --target");
        return best;
    }

    /** The policy is evaluated on the model as it is, so that what it earns does not rest on the cycles being fair. */
    private BoundedValues solveAround(FairCycles fair, boolean mayIdle, Tolerance fine) {
        BoundedValues best = answer.copyWith(answer.policy.clone());
        best.potential = answer.potential;
        if (!fair.solveInto(best, mayIdle, start, fine) || !Double.isFinite(best.bound())) {
            return BoundedValues.unproven(choices, best.policy, best.value);
        }
        Task chain = task.with(choices.following(task.completed(best.policy)));
        return best.earning(best.policy, chain.solve(Guess.blank(choices.states), fine, run.windingUp()));
    }

    /** Fills in the open states by the shortest path problem that is left when the free end components are collapsed. */
    private BoundedValues solveReduced(Choices rewarded, Region open, EndComponents free, @Nullable Range stay) {
        new ShortestPathReduction(paths, rewarded, open, free, _ -> stay, run).solveInto(answer, start, tolerance);
        return answer;
    }

    private void refuse(boolean[] states, String reason) {
        int state = Flags.first(states);
        if (state >= 0) {
            throw new ModelException(
                    "the sum of rewards has no limit from state '" + task.name(state) + "': " + reason);
        }
    }
}
