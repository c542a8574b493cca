package dev.howard.solve;

import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Limit;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.session.CertificateWriter;
import dev.howard.session.NumberedSolution;
import dev.howard.sparse.Range;
import dev.howard.store.IndexedList;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A policy with its values, and proven bounds on them. After a solve, both the optimal value and the value that the policy
 * earns lie between the bounds, rounding included, whatever the {@link #status()}. Within {@linkplain Solver#subjectTo limits},
 * only the start has an optimum, and the bounds by state are on the policy's values. Immutable.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public abstract sealed class Solution<S, A> permits NumberedSolution {
    /** In {@link #actionNumbers()}, stands for a state that is terminal, or where the policy mixes. */
    public static final int NO_ACTION = -1;

    /** Up to so many states, the {@linkplain #biasBounds bounds on the bias} come with it. */
    public static final int MOST_STATES_FOR_BIAS_BOUNDS = 10_000;

    /** Proven bounds on a value. */
    public record Bounds(double lower, double upper) {
        /** Whether a number lies between the bounds, or on one. */
        public boolean contains(double value) {
            return lower <= value && value <= upper;
        }
    }

    /** The answer for one state. The action is null in a terminal state, and where the policy {@linkplain #shares mixes}. */
    public record Entry<S, A>(S state, @Nullable A action, double value, double lower, double upper) {}

    /**
     * How a policy stands against a {@linkplain Solver#subjectTo limit}.
     *
     * @param value its expectation of the limit's rewards, from the start
     * @param price how much better the optimum gets for each unit by which the limit is loosened, at first; NaN unless one was found
     */
    public record Constraint(Limit limit, double value, Bounds bounds, double price) {}

    /** Solutions come from a {@link Solver}. */
    protected Solution() {}

    /** The model that this answers for. */
    public Mdp<S, A> mdp() {
        return numbered().mdp;
    }

    /** The objective that this answers for. */
    public Objective objective() {
        return numbered().objective;
    }

    /** Whether the tolerance was met, or else what ended the run. */
    public Status status() {
        return numbered().status;
    }

    /** One for each of the solver's {@linkplain Solver#subjectTo limits}. */
    public List<Constraint> constraints() {
        return numbered().constraints;
    }

    /** The improvement passes, in order. */
    public List<Round> rounds() {
        return numbered().rounds;
    }

    /** The action to take: null in a terminal state, and where the policy {@linkplain #shares mixes}. With a horizon, the first move. */
    public @Nullable A action(S state) {
        return numbered().actionOf(mdp().indexOf(state));
    }

    /** The actions that the policy may take in a state, with their probabilities: none if it is terminal. */
    public Map<A, Double> shares(S state) {
        return numbered().sharesOf(mdp().indexOf(state));
    }

    /** Whether the policy mixes actions in any state. */
    public abstract boolean mixes();

    /** The value of a state; under the average criterion, its gain, for each unit of time. */
    public double value(S state) {
        return shown(numbered().answer.value[mdp().indexOf(state)]);
    }

    /** Proven bounds on the value of a state. */
    public Bounds bounds(S state) {
        Entry<S, A> entry = entry(mdp().indexOf(state));
        return new Bounds(entry.lower(), entry.upper());
    }

    /** The answers for all states, in the order of {@link Mdp#states()}. */
    public List<Entry<S, A>> entries() {
        return IndexedList.of(mdp().states().size(), this::entry);
    }

    /** A fresh array of the values, in the order of {@link Mdp#states()}. */
    public double[] values() {
        return shown(numbered().answer.value);
    }

    /** A fresh array of the lower bounds, in the same order. */
    public double[] lowerBounds() {
        return shown(lower());
    }

    /** A fresh array of the upper bounds, in the same order. */
    public double[] upperBounds() {
        return shown(upper());
    }

    /**
     * A fresh array, in the same order, of the place of each state's action in {@link Mdp#actions()}, or {@link #NO_ACTION}.
     * Like that list, it needs the whole model in memory.
     */
    public int[] actionNumbers() {
        return numbered().stored().actionIndices();
    }

    /** A fresh array of the probability of each pair, in the order of {@link Mdp#numbered()}. It needs the whole model in memory. */
    public double[] pairShares() {
        return numbered().stored().shares.byPair();
    }

    /** The action that the policy takes most often in a state: null if it is terminal. */
    public @Nullable A likeliestAction(S state) {
        return shares(state).entrySet().stream()
                .max(Map.Entry.comparingByValue())
                .map(Map.Entry::getKey)
                .orElse(null);
    }

    /** The policy, to evaluate or to start from. */
    public Policy<S, A> policy() {
        return (state, available) -> shares(state);
    }

    /**
     * The action values q(s, a): what it is worth to take each action once, and the policy's after that. Under the average
     * criterion they are relative: the reward, less the gain, plus the next state's bias.
     */
    public Map<A, Double> actionValues(S state) {
        Map<A, Double> values = numbered().actionValuesOf(mdp().indexOf(state));
        values.replaceAll((action, value) -> shown(value));
        return Collections.unmodifiableMap(values);
    }

    /**
     * Under the average criterion, how much more than its gain the policy earns from a state, over all time. It averages
     * to 0 in the long run. The first call computes it for all states.
     *
     * @throws IllegalStateException under another criterion
     * @throws Stopped if the solver's {@linkplain Solver#deadline deadline} or an interrupt ends that
     */
    public double bias(S state) {
        if (objective().criterion() != Criterion.AVERAGE) {
            throw new IllegalStateException("only the average criterion has a bias");
        }
        return shown(numbered().stored().biasOf(mdp().indexOf(state)));
    }

    /**
     * Proven bounds on the {@linkplain #bias bias}. The tolerance does not apply to them. With over {@value #MOST_STATES_FOR_BIAS_BOUNDS}
     * states, the first call computes them, which may take several times as long as the solve.
     */
    public Bounds biasBounds(S state) {
        bias(state);
        Range range = numbered().stored().biasBoundsOf(mdp().indexOf(state));
        return new Bounds(
                Math.min(shown(range.low()), shown(range.high())), Math.max(shown(range.low()), shown(range.high())));
    }

    /**
     * Writes what proves the policy and the bounds, for {@code howard-verify} to check against the model.
     *
     * @throws ModelException unless this is the result of solving one stored model
     * @throws Stopped if the solver's {@linkplain Solver#deadline deadline} or an interrupt ends the search for its ranks
     */
    public void writeCertificate(OutputStream out) throws IOException {
        CertificateWriter writer = numbered().certificate;
        if (writer == null) {
            throw new ModelException(
                    "only a solve of one stored model has a certificate: not an evaluation, a single step,"
                            + " a model for each step, or one that is solved in blocks");
        }
        writer.write(out, deadline());
    }

    /** After solving a stored model over a horizon, what to {@linkplain Solver#resume resume} from, however the solve ended. */
    public Optional<Milestone> milestone() {
        return Optional.ofNullable(numbered().milestone);
    }

    /** The solver's {@linkplain Solver#finalValues final values}, if it had any. */
    public Optional<ToDoubleFunction<? super S>> finalValues() {
        return Optional.ofNullable(numbered().settings.finalValues);
    }

    /** Whether the {@linkplain #bias bias} has been computed. */
    public abstract boolean knowsBias();

    /** The solver's {@linkplain Solver#deadline deadline}, which also holds for what is done with this solution. */
    public Deadline deadline() {
        return numbered().settings.deadline;
    }

    /** The solver's {@linkplain Solver#threads limit on threads}, which also holds for what is done with this solution. */
    public int threads() {
        return numbered().settings.threads;
    }

    @Override
    public String toString() {
        return status() + " after " + rounds().size() + " rounds, for "
                + mdp().states().size() + " states";
    }

    private NumberedSolution<S, A> numbered() {
        return NumberedSolution.of(this);
    }

    private Entry<S, A> entry(int state) {
        return new Entry<>(
                mdp().states().get(state),
                numbered().actionOf(state),
                shown(numbered().answer.value[state]),
                shown(lower()[state]),
                shown(upper()[state]));
    }

    /** The solver maximises, so the caller's lower bound on a cost is the solver's upper one. */
    private double[] lower() {
        return numbered().factor > 0 ? numbered().answer.lower : numbered().answer.upper;
    }

    private double[] upper() {
        return numbered().factor > 0 ? numbered().answer.upper : numbered().answer.lower;
    }

    private double[] shown(double[] numbers) {
        double[] copy = new double[mdp().states().size()];
        for (int state = 0; state < copy.length; state++) {
            copy[state] = shown(numbers[state]);
        }
        return copy;
    }

    /** In the caller's units. Adding 0 turns -0 into 0. */
    private double shown(double number) {
        return number / numbered().factor + 0.0;
    }
}
