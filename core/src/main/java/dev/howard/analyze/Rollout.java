package dev.howard.analyze;

import dev.howard.analyze.Simulation.Step;
import dev.howard.method.Status;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import dev.howard.session.ForwardChain;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import dev.howard.store.IndexedMdp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/** Plays single runs of a solution's policy, and says what the objective counts for each. */
final class Rollout<S, A> {
    private static final int STEPS_BETWEEN_CHECKS = 1024;

    private final Solution<S, A> solution;
    private final IndexedMdp<S, A> mdp;
    private final Objective objective;

    private final BitSet target;
    private final ForwardChain flow;

    /** By step and state, the pair of a policy that changes with the step; empty for one that does not. */
    private final List<int[]> schedule;

    /** The same for soft choices: by step and pair, its probability. */
    private final List<double[]> softSchedule;

    /** By state, or with a schedule by pair. They are made when they are first needed, by whichever thread needs them. */
    private final AtomicReferenceArray<DiscreteSampler<Move<A>>> samplers;

    /** {@code next} is the number of the outcome's state, or {@link NumberedMdp#NOWHERE}. */
    private record Move<A>(A action, double share, double chance, int next, double reward, boolean terminal) {}

    /**
     * How runs are played.
     *
     * @param steps the most in a run
     * @param caller the thread whose interrupt stops them
     */
    record Rules<S>(int steps, ToDoubleFunction<? super S> finalValues, Thread caller) {}

    /** {@code errorBound} is the size of what rounding and the limit on steps left out of the value. */
    record Result(double value, double errorBound, boolean unfinished) {}

    /**
     * Throws {@link Stopped} at the solution's deadline.
     *
     * @param optimizer the solver that found the solution; null if its policy was given
     */
    Rollout(Solution<S, A> solution, @Nullable Solver<S, A> optimizer) {
        this.solution = solution;
        mdp = IndexedMdp.of(solution.mdp());
        objective = solution.objective();
        Solver<S, A> bySteps = objective.horizon().isEmpty() ? null : optimizer;
        schedule = bySteps == null || objective.isSoft() ? List.of() : schedule(bySteps);
        softSchedule = bySteps == null || !objective.isSoft() ? List.of() : softSchedule(bySteps);
        flow = new ForwardChain(solution);
        samplers = new AtomicReferenceArray<>(
                schedule.isEmpty() && softSchedule.isEmpty()
                        ? mdp.states().size()
                        : mdp.choices().pairs());
        target = objective.target().map(mdp::select).orElseGet(BitSet::new);
        if (objective.criterion() == Criterion.AVERAGE) {
            // Here, since the threads that play would not see the caller's interrupt.
            solution.bias(mdp.states().getFirst());
        }
    }

    /**
     * The optimal pairs of each step of a finite horizon. Steps that act alike share an array.
     *
     * @throws Stopped if not every step gets its policy
     */
    private List<int[]> schedule(Solver<S, A> solver) {
        List<int[]> steps = new ArrayList<>();
        Solver<S, A> watched = solver.watchSteps((actions, step) -> {
            int[] pairs = Vectors.tabulateInts(actions.size(), state -> {
                A action = actions.get(state);
                return action == null ? Choices.NONE : mdp.pairOf(state, action);
            });
            int[] later = steps.isEmpty() ? pairs : steps.getLast();
            steps.add(Arrays.equals(pairs, later) ? later : pairs);
        });
        return filled(steps, watched);
    }

    private List<double[]> softSchedule(Solver<S, A> solver) {
        List<double[]> steps = new ArrayList<>();
        return filled(steps, solver.watchStepShares((shares, _) -> steps.add(shares)));
    }

    /** The steps that a solver's watcher adds to a list, from the first on. */
    private <T> List<T> filled(List<T> steps, Solver<S, A> watched) {
        solution.deadline().check();
        Status status = watched.watch(round -> {}).solve().status();
        if (steps.size() < objective.horizon().orElseThrow()) {
            throw new Stopped(status);
        }
        return List.copyOf(steps.reversed());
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
            Move<A> move = draw(step, state, random);
            if (watcher != null) {
                watcher.accept(step(step, state, move));
            }
            double bonus = objective.isSoft() ? bonus(move.share()) : 0;
            sum += weight * (move.reward() + bonus);
            gross += weight * (Math.abs(move.reward()) + Math.abs(bonus));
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

    /** What a soft choice earns for taking an action of some probability. Its mean is the entropy times the temperature. */
    private double bonus(double share) {
        return (objective.minimize() ? 1 : -1) * objective.temperature() * Math.log(share);
    }

    private Move<A> draw(int step, int state, RandomGenerator random) {
        if (softSchedule.isEmpty()) {
            return drawOutcome(state, schedule.isEmpty() ? Choices.NONE : schedule.get(step)[state], random);
        }
        double[] shares = softSchedule.get(step);
        int taken = Choices.NONE;
        double left = random.nextDouble();
        for (int pair = mdp.choices().firstPair[state];
                pair < mdp.choices().firstPair[state + 1] && left >= 0;
                pair++) {
            taken = shares[pair] > 0 ? pair : taken;
            left -= shares[pair];
        }
        Move<A> move = drawOutcome(state, taken, random);
        return new Move<>(move.action, shares[taken], move.chance, move.next, move.reward, move.terminal);
    }

    /** By a pair, or if there is none by the solution's policy. */
    private Move<A> drawOutcome(int state, int pair, RandomGenerator random) {
        int key = pair == Choices.NONE ? state : pair;
        DiscreteSampler<Move<A>> sampler = samplers.get(key);
        if (sampler == null) {
            S label = mdp.states().get(state);
            sampler =
                    sampler(label, pair == Choices.NONE ? solution.shares(label) : Map.of(mdp.actionOfPair(pair), 1.0));
            samplers.set(key, sampler);
        }
        return sampler.draw(random);
    }

    private DiscreteSampler<Move<A>> sampler(S state, Map<A, Double> shares) {
        List<Move<A>> moves = new ArrayList<>();
        shares.forEach((action, share) -> {
            for (Payout<S> payout : mdp.payouts(state, action)) {
                Outcome<S> outcome = payout.outcome();
                int next = outcome.next() == null ? NumberedMdp.NOWHERE : mdp.indexOf(outcome.next());
                moves.add(new Move<>(
                        action, share, share * outcome.probability(), next, payout.reward(), outcome.terminal()));
            }
        });
        return new DiscreteSampler<>(moves, Move::chance);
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

    /** Draws one of some items by their probabilities, in logarithmic time. */
    private static final class DiscreteSampler<T> {
        private final List<T> items;
        private final double[] cumulative;

        DiscreteSampler(List<T> items, ToDoubleFunction<T> probability) {
            this.items = items;
            cumulative = items.stream().mapToDouble(probability).toArray();
            for (int k = 1; k < cumulative.length; k++) {
                cumulative[k] += cumulative[k - 1];
            }
        }

        T draw(RandomGenerator random) {
            // The last item takes what rounding leaves over.
            int found = Arrays.binarySearch(cumulative, 0, cumulative.length - 1, random.nextDouble());
            return items.get(found < 0 ? -found - 1 : found + 1);
        }
    }
}
