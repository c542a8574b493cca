package dev.howard.analyze;

import dev.howard.analyze.Moves.Move;
import dev.howard.analyze.Simulation.Step;
import dev.howard.model.Mdp;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.solve.Solution;
import dev.howard.solve.Stopped;
import dev.howard.sparse.Choices;
import java.util.BitSet;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Plays single runs of a solution's policy, and says what the objective counts for each. */
final class Rollout<S, A> {
    private static final int STEPS_BETWEEN_CHECKS = 1024;

    private final Solution<S, A> solution;
    private final Mdp<S, A> mdp;
    private final Objective objective;
    private final Moves<S, A> moves;
    private final BitSet target;
    private final ForwardChain flow;

    /**
     * How runs are played.
     *
     * @param steps the most in a run
     * @param caller the thread whose interrupt stops them
     */
    record Rules<S>(int steps, ToDoubleFunction<? super S> finalValues, Thread caller) {}

    /** {@code errorBound} is the size of what rounding and the limit on steps left out of the value. */
    record Result(double value, double errorBound, boolean unfinished) {}

    /** Throws {@link Stopped} at the solution's deadline. */
    Rollout(Solution<S, A> solution, List<int[]> schedule) {
        this.solution = solution;
        mdp = solution.mdp();
        objective = solution.objective();
        flow = new ForwardChain(solution);
        moves = new Moves<>(solution, schedule);
        target = objective.target().map(mdp::select).orElseGet(BitSet::new);
        if (objective.criterion() == Criterion.AVERAGE) {
            // Here, since the threads that play would not see the caller's interrupt.
            solution.bias(mdp.states().getFirst());
        }
    }

    /** Throws {@link Stopped} if the runs must end. */
    void check(Rules<S> rules) {
        flow.deadline.reason(rules.caller).ifPresent(reason -> {
            throw new Stopped(reason);
        });
    }

    Result play(int start, RandomGenerator random, Rules<S> rules, @Nullable Consumer<Step<S, A>> watcher) {
        boolean endsWhenRecurrent = objective.horizon().isEmpty()
                && (objective.criterion() == Criterion.TOTAL || objective.criterion() == Criterion.REACH);
        int state = start;
        double sum = 0;
        double gross = 0;
        double weight = 1;
        int step = 0;
        boolean over = flow.over[state];
        while (!over && !(endsWhenRecurrent && flow.isRecurrent(state)) && step < rules.steps) {
            Move<A> move = moves.draw(step, state, random);
            if (watcher != null) {
                watcher.accept(step(step, state, move));
            }
            sum += weight * move.reward();
            gross += weight * Math.abs(move.reward());
            weight *= objective.discount();
            state = move.next();
            over = move.terminal() || flow.over[state];
            if (++step % STEPS_BETWEEN_CHECKS == 0) {
                check(rules);
            }
        }
        Result result = over
                ? ended(start, state, sum, rules.steps)
                : endsWhenRecurrent && flow.isRecurrent(state)
                        ? recurrent(state, sum)
                        : cutShort(start, state, sum, weight, rules);
        int divisor = objective.criterion() == Criterion.AVERAGE ? rules.steps : 1;
        double rounding = 4 * (step + 1.0) * Choices.ROUNDOFF * counted(gross) / divisor;
        return new Result(result.value, result.errorBound + rounding, result.unfinished);
    }

    private Step<S, A> step(int step, int state, Move<A> move) {
        S next = move.next() == NumberedMdp.NOWHERE ? null : mdp.states().get(move.next());
        double reward = mdp.keepsPayouts() ? move.reward() : Double.NaN;
        return new Step<>(step, mdp.states().get(state), move.action(), reward, next, move.terminal());
    }

    /** A solve that stopped early may not know yet what it is worth to stay for ever. */
    private Result recurrent(int state, double sum) {
        Solution.Entry<S, A> entry = solution.entries().get(state);
        return !solution.status().isCutShort() || entry.lower() == entry.upper()
                ? new Result(counted(sum) + entry.value(), 0, false)
                : new Result(counted(sum), largestWorth(state), false);
    }

    private Result cutShort(int start, int state, double sum, double weight, Rules<S> rules) {
        S last = mdp.states().get(state);
        if (objective.horizon().isPresent()) {
            return new Result(counted(sum + weight * rules.finalValues.applyAsDouble(last)), 0, false);
        }
        return objective.criterion() == Criterion.AVERAGE
                ? averaged(start, sum, solution.bias(last), rules.steps)
                : new Result(
                        counted(sum),
                        weight == 0 ? 0 : weight * largestWorth(state),
                        objective.criterion() != Criterion.DISCOUNTED);
    }

    private Result ended(int start, int state, double sum, int steps) {
        boolean inTarget = state != NumberedMdp.NOWHERE && target.get(state);
        boolean missed = !inTarget
                && objective.target().isPresent()
                && objective.horizon().isEmpty();
        return switch (objective.criterion()) {
            case AVERAGE -> averaged(start, sum, 0, steps);
            case REACH -> new Result(inTarget ? 1 : 0, 0, false);
            case DISCOUNTED, TOTAL -> new Result(missed ? Double.POSITIVE_INFINITY : sum, 0, false);
        };
    }

    /** The expected sum of n rewards is n times the gain, plus the first state's bias, less the last one's. */
    private Result averaged(int start, double sum, double lastBias, int steps) {
        return new Result(sum / steps, Math.abs(solution.bias(mdp.states().get(start)) - lastBias) / steps, false);
    }

    private double largestWorth(int state) {
        Solution.Entry<S, A> entry = solution.entries().get(state);
        return Math.max(Math.abs(entry.lower()), Math.abs(entry.upper()));
    }

    private double counted(double sum) {
        return objective.criterion() == Criterion.REACH ? 0 : sum;
    }
}
