package dev.howard.solve;

import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.session.NumberedSolution;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A policy with its values, and proven bounds on them. After a solve, both the optimal value and the value that the policy
 * earns lie between the bounds, rounding included, whatever the {@link #status()}. Immutable.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public abstract sealed class Solution<S, A> permits NumberedSolution {
    /** In {@link #actionNumbers()}, stands for a state that is terminal, or where the policy mixes. */
    public static final int NO_ACTION = -1;

    private final Mdp<S, A> mdp;
    private final Objective objective;
    private final Status status;
    private final List<Round> rounds;
    private final Deadline deadline;
    private final int threads;

    /** Proven bounds on a value. */
    public record Bounds(double lower, double upper) {
        /** Whether a number lies between the bounds, or on one. */
        public boolean contains(double value) {
            return lower <= value && value <= upper;
        }
    }

    /** The answer for one state. The action is null in a terminal state, and where the policy {@linkplain #shares mixes}. */
    public record Entry<S, A>(S state, @Nullable A action, double value, double lower, double upper) {}

    /** Solutions come from a {@link Solver}. */
    protected Solution(
            Mdp<S, A> mdp, Objective objective, Status status, List<Round> rounds, Deadline deadline, int threads) {
        this.mdp = mdp;
        this.objective = objective;
        this.status = status;
        this.rounds = List.copyOf(rounds);
        this.deadline = deadline;
        this.threads = threads;
    }

    /** The model that this answers for. */
    public Mdp<S, A> mdp() {
        return mdp;
    }

    /** The objective that this answers for. */
    public Objective objective() {
        return objective;
    }

    /** Whether the tolerance was met, or else what ended the run. */
    public Status status() {
        return status;
    }

    /** The improvement passes, in order. */
    public List<Round> rounds() {
        return rounds;
    }

    /** The action to take: null in a terminal state, and where the policy {@linkplain #shares mixes}. With a horizon, the first move. */
    public abstract @Nullable A action(S state);

    /** The actions that the policy may take in a state, with their probabilities: none if it is terminal. */
    public abstract Map<A, Double> shares(S state);

    /** Whether the policy mixes actions in any state. */
    public abstract boolean mixes();

    /** The value of a state; under the average criterion, its gain. */
    public abstract double value(S state);

    /** Proven bounds on the value of a state. */
    public Bounds bounds(S state) {
        Entry<S, A> entry = entries().get(mdp.indexOf(state));
        return new Bounds(entry.lower(), entry.upper());
    }

    /** The answers for all states, in the order of {@link Mdp#states()}. */
    public abstract List<Entry<S, A>> entries();

    /** A fresh array of the values, in the order of {@link Mdp#states()}. */
    public abstract double[] values();

    /** A fresh array of the lower bounds, in the same order. */
    public abstract double[] lowerBounds();

    /** A fresh array of the upper bounds, in the same order. */
    public abstract double[] upperBounds();

    /**
     * A fresh array, in the same order, of the place of each state's action in {@link Mdp#actions()}, or {@link #NO_ACTION}.
     * Like that list, it needs the whole model in memory.
     */
    public abstract int[] actionNumbers();

    /** The policy, to evaluate or to start from. */
    public Policy<S, A> policy() {
        return (state, available) -> shares(state);
    }

    /**
     * The action values q(s, a): what it is worth to take each action once, and the policy's after that. Under the average
     * criterion they are relative: the reward, less the gain, plus the next state's bias.
     */
    public abstract Map<A, Double> actionValues(S state);

    /**
     * Under the average criterion, how much more than its gain the policy earns from a state, over all time. It averages
     * to 0 in the long run, and has no proven bounds. The first call computes it for all states.
     *
     * @throws IllegalStateException under another criterion
     * @throws Stopped if the solver's {@linkplain Solver#deadline deadline} or an interrupt ends that
     */
    public abstract double bias(S state);

    /**
     * Writes what proves the policy and the bounds, for {@code howard-verify} to check against the model.
     *
     * @throws ModelException unless this is the result of solving one stored model
     * @throws Stopped if the solver's {@linkplain Solver#deadline deadline} or an interrupt ends the search for its ranks
     */
    public abstract void writeCertificate(OutputStream out) throws IOException;

    /** Whether the {@linkplain #bias bias} has been computed. */
    public abstract boolean knowsBias();

    /** The solver's {@linkplain Solver#deadline deadline}, which also holds for what is done with this solution. */
    public Deadline deadline() {
        return deadline;
    }

    /** The solver's {@linkplain Solver#threads limit on threads}, which also holds for what is done with this solution. */
    public int threads() {
        return threads;
    }

    @Override
    public String toString() {
        return status + " after " + rounds.size() + " rounds, for "
                + mdp.states().size() + " states";
    }
}
