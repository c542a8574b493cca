package dev.howard.analyze;

import dev.howard.analyze.Moves.Move;
import dev.howard.kernel.Team;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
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
 * is what the objective counts; under the average criterion, that is its mean reward a step.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Simulation<S, A> implements Cloneable {
    private static final double NEGLIGIBLE_WEIGHT = 1e-6;
    private static final int AVERAGED_STEPS = 10_000;
    private static final int MOST_STEPS = 1_000_000;

    private final Solution<S, A> solution;
    private final Mdp<S, A> mdp;
    private final Objective objective;
    private final Moves<S, A> moves;
    private final BitSet target;
    private final Flow flow;

    // Settings, which change only in a fresh copy.
    private int[] starts;
    private long seed;
    private int steps;
    private int threads = Runtime.getRuntime().availableProcessors();
    private ToDoubleFunction<? super S> finalValues = state -> 0;

    /**
     * One step of a run, counted from 0.
     *
     * @param reward as the model gives it, undiscounted
     * @param next null if the process ends in no state in particular
     * @param terminal whether the transition ends the process, whatever its next state
     */
    public record Step<S, A>(
            int step,
            S state,
            A action,
            double reward,
            @Nullable S next,
            boolean terminal) {}

    /** {@code doubt} is the size of what the limit on steps left out of the value. */
    private record Result(double value, double doubt, boolean unfinished) {}

    private Simulation(Solution<S, A> solution, List<int[]> schedule) {
        this.solution = solution;
        mdp = solution.mdp();
        objective = solution.objective();
        moves = new Moves<>(solution, schedule);
        target = objective.target().map(mdp::select).orElseGet(BitSet::new);
        flow = new Flow(solution);
        starts = Starts.numbers(mdp, Starts.of(mdp));
        steps = objective
                .horizon()
                .orElse(
                        switch (objective.criterion()) {
                            case DISCOUNTED ->
                                (int) Math.floor(Math.log(NEGLIGIBLE_WEIGHT) / Math.log(objective.discount()) + 1);
                            case AVERAGE -> AVERAGED_STEPS;
                            case TOTAL, REACH -> MOST_STEPS;
                        });
    }

    /** Solves a model, and simulates the optimal policy: with a horizon, that of each step, all on the solver's one model. */
    public static <S, A> Simulation<S, A> optimal(Solver<S, A> solver) {
        Solution<S, A> solution = solver.solve();
        if (solution.objective().horizon().isEmpty()) {
            return new Simulation<>(solution, List.of());
        }
        List<int[]> schedule = Moves.schedule(solver, solution.mdp());
        if (schedule.size() < solution.objective().horizon().getAsInt()) {
            throw new ModelException("the solve stopped before each step had a policy to simulate; lift its limits");
        }
        return new Simulation<>(solution, schedule);
    }

    /** Evaluates a policy, and simulates it. */
    public static <S, A> Simulation<S, A> of(Solver<S, A> solver, Policy<S, A> policy) {
        return new Simulation<>(solver.evaluate(policy), List.of());
    }

    /** The policy that is simulated, with its computed values. */
    public Solution<S, A> solution() {
        return solution;
    }

    /** The computed value that the mean return estimates. */
    public double expected() {
        return Arrays.stream(starts)
                .mapToDouble(state -> solution.entries().get(state).value())
                .average()
                .orElseThrow();
    }

    /** Sets the states from which each run draws its start: by default, {@link Starts#of}. */
    public Simulation<S, A> from(List<S> states) {
        return with(next -> next.starts = Starts.numbers(mdp, states));
    }

    /** Sets the seed, which is 0 by default. */
    public Simulation<S, A> seed(long seed) {
        return with(next -> next.seed = seed);
    }

    /**
     * Sets the most steps of a run. By default, a discounted run ends when a step's weight falls below a millionth, an
     * average is over 10,000 steps, and other runs may take a million.
     */
    public Simulation<S, A> steps(int steps) {
        require(steps >= 1, "the number of steps must be 1 or more, not " + steps);
        require(objective.horizon().isEmpty(), "with a horizon, that is the number of steps");
        return with(next -> next.steps = steps);
    }

    /** Sets the most threads to use: by default, one for each core. */
    public Simulation<S, A> threads(int threads) {
        require(threads >= 1, "the number of threads must be 1 or more, not " + threads);
        return with(next -> next.threads = threads);
    }

    /** Sets what a state is worth at the horizon. Give what the solver was given. */
    public Simulation<S, A> finalValues(ToDoubleFunction<? super S> values) {
        require(objective.horizon().isPresent(), "final values need a horizon");
        return with(next -> next.finalValues = values);
    }

    /** Makes the runs with the numbers from 0 up to a count. */
    public Returns run(int runs) {
        require(runs >= 1, "the number of runs must be 1 or more, not " + runs);
        double[] returns = new double[runs];
        double[] doubts = new double[runs];
        LongAdder unfinished = new LongAdder();
        try (Team team = new Team(threads)) {
            team.forEach(runs, (long) runs * steps, (from, to) -> {
                for (int run = from; run < to; run++) {
                    Result result = play(run, null);
                    returns[run] = result.value;
                    doubts[run] = result.doubt;
                    unfinished.add(result.unfinished ? 1 : 0);
                }
            });
        }
        double truncation = Arrays.stream(doubts).average().orElseThrow();
        return new Returns(returns, objective.criterion() == Criterion.REACH, truncation, unfinished.intValue());
    }

    /** Shows the steps of the run with a number, and returns its return. */
    public double replay(int run, Consumer<Step<S, A>> watcher) {
        return play(run, watcher).value;
    }

    private Result play(int run, @Nullable Consumer<Step<S, A>> watcher) {
        SplittableRandom random = new SplittableRandom(new SplittableRandom(seed).nextLong() + run).split();
        boolean endsWhenStuck = objective.horizon().isEmpty()
                && (objective.criterion() == Criterion.TOTAL || objective.criterion() == Criterion.REACH);
        int start = starts[random.nextInt(starts.length)];
        int state = start;
        double sum = 0;
        double weight = 1;
        for (int step = 0; !flow.over[state]; step++) {
            if (endsWhenStuck && flow.isRecurrent(state)) {
                return new Result(counted(sum) + solution.entries().get(state).value(), 0, false);
            }
            if (step == steps) {
                return cutShort(start, state, sum, weight);
            }
            Move<A> move = moves.draw(step, state, random);
            if (watcher != null) {
                S next = move.next() == Moves.NOWHERE ? null : mdp.states().get(move.next());
                watcher.accept(
                        new Step<>(step, mdp.states().get(state), move.action(), move.reward(), next, move.terminal()));
            }
            sum += weight * move.reward();
            weight *= objective.discount();
            state = move.next();
            if (move.terminal()) {
                break;
            }
        }
        return ended(start, sum, state != Moves.NOWHERE && target.get(state));
    }

    private Result cutShort(int start, int state, double sum, double weight) {
        S last = mdp.states().get(state);
        if (objective.horizon().isPresent()) {
            return new Result(counted(sum + weight * finalValues.applyAsDouble(last)), 0, false);
        }
        return objective.criterion() == Criterion.AVERAGE
                ? averaged(start, sum, solution.bias(last))
                : new Result(
                        counted(sum),
                        weight * Math.abs(solution.value(last)),
                        objective.criterion() != Criterion.DISCOUNTED);
    }

    private Result ended(int start, double sum, boolean inTarget) {
        boolean missed = !inTarget
                && objective.target().isPresent()
                && objective.horizon().isEmpty();
        return switch (objective.criterion()) {
            case AVERAGE -> averaged(start, sum, 0);
            case REACH -> new Result(inTarget ? 1 : 0, 0, false);
            case DISCOUNTED, TOTAL -> new Result(missed ? Double.POSITIVE_INFINITY : sum, 0, false);
        };
    }

    /** The expected sum of n rewards is n times the gain, plus the first state's bias, less the last one's. */
    private Result averaged(int start, double sum, double lastBias) {
        return new Result(sum / steps, Math.abs(solution.bias(mdp.states().get(start)) - lastBias) / steps, false);
    }

    private double counted(double sum) {
        return objective.criterion() == Criterion.REACH ? 0 : sum;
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

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new ModelException(message);
        }
    }
}
