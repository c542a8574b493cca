package dev.howard.analyze;

import dev.howard.analyze.Simulation.Step;
import dev.howard.criteria.Task;
import dev.howard.method.Status;
import dev.howard.model.Form;
import dev.howard.model.NumberedMdp;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Outcome;
import dev.howard.model.Payout;
import dev.howard.model.Policy;
import dev.howard.session.ForwardChain;
import dev.howard.session.NumberedSolution;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import dev.howard.store.Branches;
import dev.howard.store.IndexedMdp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Consumer;
import java.util.function.IntPredicate;
import java.util.function.ToDoubleFunction;
import java.util.random.RandomGenerator;
import java.util.stream.IntStream;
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

    /** The same for soft choices, and for a model with steps: by step and pair, its probability. */
    private final List<double[]> shareSchedule;

    /** One for each step of the model, or one for all. */
    private final List<Stage> stages;

    /**
     * {@code next} is the number of the outcome's state, or {@link NumberedMdp#NOWHERE}.
     *
     * @param outcome its place among the payouts of the pair
     */
    private record Move(
            int pair, int outcome, double share, double chance, int next, double reward, boolean terminal) {}

    /** The model of a step. */
    private final class Stage {
        final IndexedMdp<S, A> model;
        final @Nullable Branches branches;
        final IntPredicate isOver;

        /** By state, or with a schedule by pair. They are made when they are first needed, by whichever thread needs them. */
        final AtomicReferenceArray<DiscreteSampler<Move>> samplers;

        Stage(IndexedMdp<S, A> model, IntPredicate isOver) {
            this.model = model;
            this.isOver = isOver;
            branches = model.branches();
            samplers = new AtomicReferenceArray<>(
                    schedule.isEmpty() && shareSchedule.isEmpty()
                            ? model.states().size()
                            : model.choices().pairs());
        }
    }

    /**
     * How runs are played.
     *
     * @param steps the most in a run
     * @param caller the thread whose interrupt stops them
     */
    record Rules<S>(int steps, ToDoubleFunction<? super S> finalValues, Thread caller) {}

    /** {@code errorBound} is the size of what rounding and the limit on steps left out of the value. */
    record Result(double value, double errorBound, boolean unfinished, int steps) {
        Result(double value, double errorBound, boolean unfinished) {
            this(value, errorBound, unfinished, 0);
        }
    }

    /**
     * Throws {@link Stopped} at the solution's deadline.
     *
     * @param policy that the solver has evaluated; null if the solution is its optimum
     */
    Rollout(Solution<S, A> solution, Solver<S, A> solver, @Nullable Policy<S, A> policy) {
        this.solution = solution;
        mdp = IndexedMdp.of(solution.mdp());
        objective = solution.objective();
        boolean changes = policy == null && objective.horizon().isPresent();
        boolean byShares = mdp.steps().isPresent() || (changes && objective.isSoft());
        schedule = changes && !byShares ? schedule(solver) : List.of();
        shareSchedule = byShares ? shareSchedule(solver, policy) : List.of();
        flow = new ForwardChain(solution);
        stages = mdp.steps().isEmpty()
                ? List.of(new Stage(NumberedSolution.of(solution).stored().played, state -> flow.over[state]))
                : IntStream.range(0, mdp.steps().getAsInt())
                        .mapToObj(mdp::atStep)
                        .map(model -> new Stage(model, Task.of(model, objective)::isOver))
                        .toList();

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
        return filled(steps, watched, /* policy= */ null);
    }

    private List<double[]> shareSchedule(Solver<S, A> solver, @Nullable Policy<S, A> policy) {
        List<double[]> steps = new ArrayList<>();
        return filled(steps, solver.watchStepShares((shares, _) -> steps.add(shares)), policy);
    }

    /** The steps that a solver's watcher adds to a list, from the first on. */
    private <T> List<T> filled(List<T> steps, Solver<S, A> watched, @Nullable Policy<S, A> policy) {
        solution.deadline().check();
        Solver<S, A> quiet = watched.watch(round -> {});
        Status status = (policy == null ? quiet.solve() : quiet.evaluate(policy)).status();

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
        boolean ownDiscounts = mdp.form() == Form.DISCOUNTS || (mdp.form().isTimed() && objective.leak() > 0);
        boolean endless = objective.horizon().isEmpty();
        boolean endsWhenRecurrent = endless
                && !ownDiscounts
                && (objective.criterion() == Criterion.TOTAL || objective.criterion() == Criterion.REACH);
        double leastWeight = endless && ownDiscounts ? Simulation.NEGLIGIBLE_WEIGHT : 0;
        RunningTotal total = new RunningTotal(objective, mdp.form());
        int state = start;
        int step = 0;
        boolean over = flow.over[state];
        while (!over
                && !(endsWhenRecurrent && flow.isRecurrent(state))
                && step < rules.steps
                && total.weight >= leastWeight) {
            Stage stage = stage(step);
            Move move = draw(stage, step, state, random);
            double time = total.time;
            total.choose(move.share);
            if (stage.branches == null) {
                total.step(move.reward);
            } else {
                total.step(
                        stage.model.choices(),
                        stage.branches,
                        move.pair,
                        stage.branches.first()[move.pair] + move.outcome,
                        random);
            }
            if (watcher != null) {
                S next = move.next == NumberedMdp.NOWHERE ? null : mdp.states().get(move.next);
                double reward = stage.model.keepsPayouts() ? total.paid : Double.NaN;
                watcher.accept(new Step<>(
                        step,
                        mdp.states().get(state),
                        stage.model.actionOfPair(move.pair),
                        reward,
                        next,
                        move.terminal,
                        time));
            }
            state = move.next;
            step++;
            over = move.terminal || isOver(step, state);
            if (step % STEPS_BETWEEN_CHECKS == 0) {
                check(rules);
            }
        }
        // A process that has ended earns nothing for the rest of the time.
        double time = !mdp.form().isTimed() ? rules.steps : over ? Double.POSITIVE_INFINITY : total.time;
        Result result = over
                ? ended(start, state, total.sum, time)
                : endsWhenRecurrent && flow.isRecurrent(state)
                        ? recurrent(state, total.sum)
                        : cutShort(start, state, total, time, rules);
        double divisor = objective.criterion() == Criterion.AVERAGE ? time : 1;
        double rounding = 4 * (step + 1.0) * Choices.ROUNDOFF * counted(total.gross) / divisor;
        boolean unfinished = result.unfinished || (!over && ownDiscounts && endless);
        return new Result(result.value, result.errorBound + rounding, unfinished && total.weight >= leastWeight, step);
    }

    private Stage stage(int step) {
        return stages.get(stages.size() == 1 ? 0 : step);
    }

    /** At the horizon, it is over in the states in which it is at every step. */
    private boolean isOver(int step, int state) {
        boolean hasStage = stages.size() == 1 || step < objective.horizon().orElseThrow();
        return hasStage ? stage(step).isOver.test(state) : stages.stream().allMatch(stage -> stage.isOver.test(state));
    }

    private Move draw(Stage stage, int step, int state, RandomGenerator random) {
        if (shareSchedule.isEmpty()) {
            return drawOutcome(stage, state, schedule.isEmpty() ? Choices.NONE : schedule.get(step)[state], random);
        }
        double[] shares = shareSchedule.get(step);
        int[] firstPair = stage.model.choices().firstPair;
        int taken = Choices.NONE;
        double left = random.nextDouble();
        for (int pair = firstPair[state]; pair < firstPair[state + 1] && left >= 0; pair++) {
            taken = shares[pair] > 0 ? pair : taken;
            left -= shares[pair];
        }
        Move move = drawOutcome(stage, state, taken, random);
        return new Move(taken, move.outcome, shares[taken], move.chance, move.next, move.reward, move.terminal);
    }

    /** By a pair, or if there is none by the solution's policy. */
    private Move drawOutcome(Stage stage, int state, int pair, RandomGenerator random) {
        int key = pair == Choices.NONE ? state : pair;
        DiscreteSampler<Move> sampler = stage.samplers.get(key);
        if (sampler == null) {
            sampler = sampler(
                    stage.model,
                    state,
                    pair == Choices.NONE
                            ? solution.shares(mdp.states().get(state))
                            : Map.of(stage.model.actionOfPair(pair), 1.0));
            stage.samplers.set(key, sampler);
        }
        return sampler.draw(random);
    }

    private DiscreteSampler<Move> sampler(IndexedMdp<S, A> model, int state, Map<A, Double> shares) {
        List<Move> moves = new ArrayList<>();
        shares.forEach((action, share) -> {
            int pair = model.pairOf(state, action);
            List<Payout<S>> payouts = model.payouts(mdp.states().get(state), action);
            for (int k = 0; k < payouts.size(); k++) {
                Outcome<S> outcome = payouts.get(k).outcome();
                int next = outcome.next() == null ? NumberedMdp.NOWHERE : mdp.indexOf(outcome.next());
                moves.add(new Move(
                        pair,
                        k,
                        share,
                        share * outcome.probability(),
                        next,
                        payouts.get(k).reward(),
                        outcome.terminal()));
            }
        });
        return new DiscreteSampler<>(moves, Move::chance);
    }

    /** A solve that stopped early may not know yet what it is worth to stay for ever. */
    private Result recurrent(int state, double sum) {
        Solution.Entry<S, A> entry = solution.entries().get(state);
        return !solution.status().isCutShort() || entry.lower() == entry.upper()
                ? new Result(counted(sum) + entry.value(), 0, false)
                : new Result(counted(sum), largestWorth(state), false);
    }

    private Result cutShort(int start, int state, RunningTotal total, double time, Rules<S> rules) {
        double sum = total.sum;
        double weight = total.weight;
        S last = mdp.states().get(state);
        if (objective.horizon().isPresent()) {
            return new Result(counted(sum + weight * rules.finalValues.applyAsDouble(last)), 0, false);
        }
        return objective.criterion() == Criterion.AVERAGE
                ? averaged(start, sum, solution.bias(last), time)
                : new Result(
                        counted(sum),
                        weight == 0 ? 0 : weight * largestWorth(state),
                        objective.criterion() != Criterion.DISCOUNTED);
    }

    private Result ended(int start, int state, double sum, double time) {
        boolean inTarget = state != NumberedMdp.NOWHERE && target.get(state);
        boolean missed = !inTarget
                && objective.target().isPresent()
                && objective.horizon().isEmpty();
        return switch (objective.criterion()) {
            case AVERAGE -> averaged(start, sum, 0, time);
            case REACH -> new Result(inTarget ? 1 : 0, 0, false);
            case DISCOUNTED, TOTAL -> new Result(missed ? Double.POSITIVE_INFINITY : sum, 0, false);
        };
    }

    /** The expected sum of rewards is the gain times the time, plus the first state's bias, less the last one's. */
    private Result averaged(int start, double sum, double lastBias, double time) {
        return new Result(sum / time, Math.abs(solution.bias(mdp.states().get(start)) - lastBias) / time, false);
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
