package dev.howard.analyze;

import static dev.howard.model.ModelException.require;

import dev.howard.analyze.Rollout.Result;
import dev.howard.analyze.Rollout.Rules;
import dev.howard.method.Status;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.session.NumberedSolution;
import dev.howard.session.StartValues;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import dev.howard.sparse.WorkerPool;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.ToDoubleFunction;
import java.util.function.ToIntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Seeded runs of a policy. A run depends on the seed and its number alone, so results are the same on any number of
 * threads, and any run can be {@linkplain #replay replayed}. Immutable: each setting returns a new simulation.
 *
 * <pre>{@code
 * Returns returns = Simulation.optimal(Solver.of(mdp, objective)).seed(7).run(10_000);
 * }</pre>
 *
 * <p>A run ends with the process, at the horizon, or at the {@linkplain #steps limit on steps}. Under the total and reach
 * criteria it also ends on entering states that it can never leave, with what those are worth: 0 or an infinity. Its return
 * is what the objective counts; under the average criterion, that is its reward over its time. With a
 * temperature {@code T}, an action of probability {@code p} also earns {@code -T log p}.
 *
 * <p>The solver's {@linkplain Solver#deadline deadline}, or an interrupt, ends the runs, and the returns are then those of
 * the first ones.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Simulation<S, A> implements Cloneable {
    /** The number of runs that {@link #run()} makes, unless they are long. */
    public static final int USUAL_RUNS = 10_000;

    static final double NEGLIGIBLE_WEIGHT = 1e-6;
    private static final int FIRST_RUNS = 30;
    private static final long USUAL_STEPS = 100_000_000;
    private static final int MAX_DISCOUNTED_STEPS = 5_000_000;
    private static final int AVERAGED_STEPS = 10_000;
    private static final int MAX_STEPS = 1_000_000;
    private static final int RUNS_PER_BATCH = 1 << 16;

    /** A thread takes about so many runs at once, if there are enough. */
    private static final int RUNS_PER_TASK = 16;

    private final Solution<S, A> solution;
    private final Mdp<S, A> mdp;
    private final Objective objective;

    /** Null if the work was stopped before any run could be made. */
    private final @Nullable Rollout<S, A> rollout;

    private final Status status;

    // Settings, which change only in a fresh copy.
    private int[] starts;
    private long seed;
    private int steps;
    private int threads;
    private IntConsumer counter = _ -> {};
    private ToDoubleFunction<? super S> finalValues;

    /**
     * One step of a run, counted from 0.
     *
     * @param reward as the model gives it, undiscounted; NaN unless the model {@linkplain Mdp#keepsPayouts keeps} it
     * @param next null if the process ends in no state in particular
     * @param terminal whether the transition ends the process, whatever its next state
     * @param time at which it begins: the step, unless the model is timed
     */
    public record Step<S, A>(
            int step,
            S state,
            A action,
            double reward,
            @Nullable S next,
            boolean terminal,
            double time) {}

    /** {@code policy} is null if the solution is the solver's optimum. */
    private Simulation(Solution<S, A> solution, Solver<S, A> solver, @Nullable Policy<S, A> policy) {
        require(NumberedSolution.of(solution).oneModel, "a simulation runs on one model, not on one for each step");
        require(
                solution.mdp().form() != Form.INTERVALS
                        || solution.objective().horizon().isEmpty(),
                "over a horizon, nature picks other probabilities at each step, and howard does not keep them for a simulation");
        this.solution = solution;
        mdp = solution.mdp();
        objective = solution.objective();
        Rollout<S, A> made = null;
        Status reached = solution.status();
        try {
            made = new Rollout<>(solution, solver, policy);
        } catch (Stopped stopped) {
            reached = stopped.status();
        }
        rollout = made;
        status = reached;
        threads = solution.threads();
        ToDoubleFunction<? super S> given = NumberedSolution.of(solution).settings.finalValues;
        finalValues = given == null ? state -> 0 : given;
        starts = StartValues.numbers(mdp, Starts.of(mdp));
        int withoutHorizon = switch (objective.criterion()) {
            case DISCOUNTED ->
                mdp.form().isTimed()
                        ? MAX_STEPS
                        : (int) Math.min(
                                MAX_DISCOUNTED_STEPS, Math.log(NEGLIGIBLE_WEIGHT) / Math.log1p(-objective.leak()) + 1);
            case AVERAGE -> AVERAGED_STEPS;
            case TOTAL, REACH -> MAX_STEPS;
        };
        steps = objective.horizon().orElse(withoutHorizon);
    }

    /** Solves a model, and simulates the optimal policy: with a horizon, that of each step. */
    public static <S, A> Simulation<S, A> optimal(Solver<S, A> solver) {
        return new Simulation<>(solver.solve(), solver, /* policy= */ null);
    }

    /** Evaluates a policy, and simulates it. */
    public static <S, A> Simulation<S, A> of(Solver<S, A> solver, Policy<S, A> policy) {
        return new Simulation<>(solver.evaluate(policy), solver, policy);
    }

    /** The policy that is simulated, with its computed values. */
    public Solution<S, A> solution() {
        return solution;
    }

    /** The computed value that the mean return estimates; NaN if the solution was cut short. */
    public double expected() {
        return solution.status().isCutShort() ? Double.NaN : start().value();
    }

    /** The value of the starts, with bounds that hold whatever the status. */
    public Estimate start() {
        return StartValues.mean(solution, starts);
    }

    /** Sets the states from which each run draws its start: by default, {@link Starts#of}. */
    public Simulation<S, A> from(List<S> states) {
        return with(next -> next.starts = StartValues.numbers(mdp, states));
    }

    /** Sets the seed, which is 0 by default. */
    public Simulation<S, A> seed(long seed) {
        return with(next -> next.seed = seed);
    }

    /**
     * Sets the most steps of a run. By default, a discounted run ends when a step's weight falls below a millionth or after five million, an
     * average is over 10,000 steps, and other runs may take a million.
     */
    public Simulation<S, A> steps(int steps) {
        require(steps >= 1, "the number of steps must be 1 or more, not " + steps);
        require(objective.horizon().isEmpty(), "with a horizon, that is the number of steps");
        return with(next -> next.steps = steps);
    }

    /** Sets the most threads to use: by default, the solver's. */
    public Simulation<S, A> threads(int threads) {
        require(threads >= 1, "the number of threads must be 1 or more, not " + threads);
        return with(next -> next.threads = threads);
    }

    /** Sets what a state is worth at the horizon: by default, what the solver was given. */
    public Simulation<S, A> finalValues(ToDoubleFunction<? super S> values) {
        require(objective.horizon().isPresent(), "final values need a horizon");
        return with(next -> next.finalValues = values);
    }

    /** Tells a watcher how many runs are done, from any thread. */
    public Simulation<S, A> watch(IntConsumer counter) {
        return with(next -> next.counter = counter);
    }

    /**
     * Makes {@value #USUAL_RUNS} runs, or fewer if the first 30 show that those would take over 100 million steps. So it ends within seconds,
     * and the same seed still gives the same runs.
     */
    public Returns run() {
        return run(
                FIRST_RUNS, first -> Math.clamp(USUAL_STEPS * FIRST_RUNS / (1 + first.steps), FIRST_RUNS, USUAL_RUNS));
    }

    /** Makes the runs with the numbers from 0 up to a count. */
    public Returns run(int runs) {
        require(runs >= 1, "the number of runs must be 1 or more, not " + runs);
        return run(Math.min(runs, RUNS_PER_BATCH), _ -> runs);
    }

    /** The first batch says how many runs there are in all. */
    private Returns run(int firstRuns, ToIntFunction<Returns.Batch> all) {
        List<Returns.Batch> batches = new ArrayList<>();
        try (WorkerPool pool = new WorkerPool(threads)) {
            runBatch(0, firstRuns, pool, batches);
            int runs = all.applyAsInt(batches.getFirst());
            for (long first = firstRuns; first < runs; first += RUNS_PER_BATCH) {
                runBatch((int) first, (int) Math.min(RUNS_PER_BATCH, runs - first), pool, batches);
            }
            return new Returns(batches, solution, status);
        } catch (Stopped stopped) {
            return new Returns(batches, solution, stopped.status());
        }
    }

    /**
     * Shows the steps of the run with a number, and returns its return: NaN if its rewards are not known.
     *
     * @throws Stopped at the solver's deadline, or an interrupt
     */
    public double replay(int run, Consumer<Step<S, A>> watcher) {
        Rules<S> rules = rules();
        rollout().check(rules);
        double value = play(run, rules, watcher).value();
        return mdp.keepsPayouts() || objective.criterion() == Criterion.REACH ? value : Double.NaN;
    }

    /** Keeps the runs before the first that was stopped: to keep later ones would favour the short. */
    private void runBatch(int first, int count, WorkerPool pool, List<Returns.Batch> batches) {
        Rules<S> rules = rules();
        @Nullable Result[] results = new Result[count];
        int each = 1 + Math.min(RUNS_PER_TASK, count / threads / RUNS_PER_TASK);
        AtomicInteger taken = new AtomicInteger();
        AtomicInteger done = new AtomicInteger();
        try {
            pool.run(pool.parts((long) count * steps), part -> {
                for (int from = taken.getAndAdd(each); from < count; from = taken.getAndAdd(each)) {
                    rollout().check(rules);
                    for (int k = from; k < Math.min(count, from + each); k++) {
                        results[k] = play(first + k, rules, null);
                    }
                    counter.accept(first + done.addAndGet(Math.min(count - from, each)));
                }
            });
        } finally {
            List<Result> kept = Arrays.stream(results)
                    .takeWhile(Objects::nonNull)
                    .map(Objects::requireNonNull)
                    .toList();
            if (!kept.isEmpty()) {
                batches.add(new Returns.Batch(kept));
            }
        }
    }

    private Result play(int run, Rules<S> rules, @Nullable Consumer<Step<S, A>> watcher) {
        SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() + run).split();
        return rollout().play(starts[random.nextInt(starts.length)], random, rules, watcher);
    }

    private Rules<S> rules() {
        return new Rules<>(steps, finalValues, Thread.currentThread());
    }

    private Rollout<S, A> rollout() {
        if (rollout == null) {
            throw new Stopped(status);
        }
        return rollout;
    }

    @SuppressWarnings("unchecked")
    private Simulation<S, A> with(Consumer<Simulation<S, A>> change) {
        try {
            Simulation<S, A> next = (Simulation<S, A>) super.clone();
            change.accept(next);
            return next;
        } catch (CloneNotSupportedException e) {
            throw new AssertionError(e);
        }
    }
}
