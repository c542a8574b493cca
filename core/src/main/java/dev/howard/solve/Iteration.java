package dev.howard.solve;

import static dev.howard.model.ModelException.require;
import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.operator.GreedyBackup;
import dev.howard.session.Session;
import dev.howard.session.StoredSolution;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.store.StochasticPolicy;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Generalized policy iteration, one step at a time. It holds a policy and some values; evaluation steps move the values
 * towards the policy's, and improvement steps make the policy greedy for the values, in any order and on any states.
 *
 * <pre>{@code
 * Iteration<S, A> iteration = Solver.of(mdp, objective).iterate();
 * do {
 *     iteration.evaluate();
 * } while (iteration.improve() > 0);
 * }</pre>
 *
 * <p>It starts from the solver's policy and values, or else from the uniform policy and zeros. It is for the discounted
 * criterion, and the total one without a target. It is not safe for several threads at once.
 *
 * <p>The solver's limits are on all steps together, and a round is an improvement or a backup. Once one is reached, or the
 * thread is interrupted, it {@linkplain #isStopped is stopped}.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Iteration<S, A> {
    /** The accuracy of a full evaluation. */
    private static final double EVALUATION_TOLERANCE = 1e-12;

    /** An advantage below this share of a value is a tie. It is well above the error of an evaluation, so ties cannot cycle. */
    private static final double MAX_RELATIVE_TIE = 1e-10;

    private final Session<S, A> session;
    private final long maxRounds;
    private final SparseProblem problem;

    private final StochasticPolicy start;
    private final SparseProblem startChain;

    private final List<Round> rounds = new ArrayList<>();

    /** By state, its pair, or {@link Choices#NONE} while it mixes its actions as it did at the start. */
    private final int[] policy;

    private double[] values;
    private long sweeps;

    Iteration(Session<S, A> session) {
        Objective objective = session.task().objective();
        require(
                objective.criterion() != Criterion.AVERAGE
                        && objective.target().isEmpty()
                        && objective.horizon().isEmpty(),
                "single steps are for the discounted criterion, and the total one without a target or a horizon."
                        + " For the others, evaluate and improve a policy in turn");
        maxRounds = session.settings().maxRounds;
        this.session = session.with(settings -> {
            settings.deadline = settings.deadline.within(Duration.ofNanos(settings.maxNanos));
            settings.maxRounds = Long.MAX_VALUE;
        });
        problem = session.task().problem();

        StochasticPolicy first = session.startPolicy();
        start = first != null ? first : session.shares(Policy.uniform());
        startChain = problem.with(start.chain());
        policy = Vectors.tabulateInts(problem.states(), start::certainPair);
        values = session.firstValues();
    }

    /** Whether a limit has been reached, or the thread interrupted. Steps then change nothing. */
    public boolean isStopped() {
        return rounds.size() >= maxRounds
                || session.settings().deadline.reason().isPresent();
    }

    /** Sets the values to the policy's. */
    public void evaluate() {
        if (isStopped()) {
            return;
        }
        StoredSolution<S, A> evaluated = session.with(quiet -> quiet.watcher = round -> {})
                .evaluate(start.overriddenBy(policy), EVALUATION_TOLERANCE);
        values = evaluated.answer.value;
        sweeps += evaluated.rounds().stream().mapToLong(Round::sweeps).sum();
    }

    /** Makes so many sweeps of the policy with two arrays: each state sees the values of the sweep before. */
    public void sweep(int count) {
        require(count >= 0, "the number of sweeps must not be negative");
        for (int sweep = 0; sweep < count && !isStopped(); sweep++) {
            sweeps++;
            values = Vectors.tabulate(values.length, this::policyBackup);
        }
    }

    /** Backs some states up under the policy, one after the other: each sees the new values of those before it. */
    public void sweepInPlace(List<S> states) {
        if (isStopped()) {
            return;
        }
        for (int state : numbers(states)) {
            values[state] = policyBackup(state);
        }
        sweeps++;
    }

    /** Makes the policy greedy for the values, which stay as they are. Returns the number of states that changed. */
    public int improve() {
        return improve(Vectors.identity(policy.length), values.clone());
    }

    /** Like {@link #improve()}, in some states only. */
    public int improve(List<S> states) {
        return improve(numbers(states), values.clone());
    }

    /**
     * Gives some states, one after the other, their best action and its value: value iteration in place. Returns the number
     * of changes of action.
     */
    public int backup(List<S> states) {
        return improve(numbers(states), values);
    }

    /** The present action of a state: null if it is terminal, and while it still {@linkplain #shares mixes} several. */
    public @Nullable A action(S state) {
        return session.mdp().actionOrNull(policy[session.mdp().indexOf(state)]);
    }

    /** The actions that the present policy may take in a state, with their probabilities. */
    public Map<A, Double> shares(S state) {
        A action = action(state);
        return action != null
                ? Map.of(action, 1.0)
                : start.named(session.mdp(), session.mdp().indexOf(state));
    }

    /** The present value of a state. */
    public double value(S state) {
        return values[session.mdp().indexOf(state)] / session.task().factor() + 0.0;
    }

    /**
     * The present policy and values, with bounds that hold the values, the optimum and what the policy earns. Finding those
     * costs an evaluation and a solve. The status is {@link Status#ROUND_LIMIT} until they are within the tolerance, unless
     * time or an interrupt cut that short.
     */
    public Solution<S, A> solution() {
        StochasticPolicy shares = start.overriddenBy(policy);
        Session<S, A> judge = session.withDefaults(session.settings().tolerance / 100);
        BoundedValues earned = judge.evaluate(shares, judge.settings().tolerance).answer;
        BoundedValues optimum = judge.solve().answer;
        BoundedValues answer = new BoundedValues(shares.likeliest(), values.clone(), earned.lower, optimum.upper);
        Arrays.setAll(answer.lower, state -> Math.min(values[state], earned.lower[state]));
        Arrays.setAll(answer.upper, state -> Math.max(values[state], optimum.upper[state]));
        boolean proven = session.task().tolerance(session.settings().tolerance).excess(answer) <= 1;
        Status status =
                proven ? Status.OPTIMAL : session.settings().deadline.reason().orElse(Status.ROUND_LIMIT);
        return new StoredSolution<>(session, status, rounds, shares, answer, answer.value);
    }

    private int improve(int[] states, double[] backup) {
        if (isStopped()) {
            return 0;
        }
        double[] before = values.clone();
        double floor = Math.min(Math.abs(session.task().factor()), Vectors.largest(values, values.length));
        IntToDoubleFunction tie = state ->
                Double.isFinite(before[state]) ? MAX_RELATIVE_TIE * Math.max(floor, Math.abs(before[state])) : 0;
        GreedyBackup greedy = new GreedyBackup(problem, values, policy, tie);
        for (int state : states) {
            backup[state] = greedy.apply(state);
        }
        int changed = greedy.changed();
        double residual = Arrays.stream(states)
                .mapToDouble(state -> backup[state] == before[state] ? 0 : Math.abs(backup[state] - before[state]))
                .max()
                .orElse(0);
        Round round =
                new Round(changed, sweeps, residual / Math.abs(session.task().factor()), Double.POSITIVE_INFINITY);
        sweeps = 0;
        rounds.add(round);
        session.settings().watcher.accept(round);
        return changed;
    }

    private double policyBackup(int state) {
        if (policy[state] != NONE) {
            return problem.q(policy[state], values);
        }
        return problem.choices().isTerminal(state) ? 0 : startChain.q(startChain.choices().firstPair[state], values);
    }

    private int[] numbers(List<S> states) {
        return states.stream().mapToInt(session.mdp()::indexOf).toArray();
    }
}
