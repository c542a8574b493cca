package dev.howard.solve;

import dev.howard.certify.BoundedValues;
import dev.howard.criteria.StochasticPolicy;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Collections;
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
@SuppressWarnings("InvalidBlockTag") // Error Prone does not know the hidden tag.
public final class Solution<S, A> {
    /** Its amounts are the caller's times {@link #factor}. */
    final BoundedValues answer;

    final Details<A> details;

    private final Mdp<S, A> mdp;
    private final Objective objective;
    private final double factor;
    private final Status status;
    private final List<Round> rounds;
    private final AnalysisSettings<S> analysisSettings;

    /** Set once, before the solution is handed out, if it has a certificate. */
    volatile @Nullable CertificateWriter certificate;

    /** Proven bounds on a value. */
    public record Bounds(double lower, double upper) {
        /** Whether a number lies between the bounds, or on one. */
        public boolean contains(double value) {
            return lower <= value && value <= upper;
        }
    }

    /** The answer for one state. The action is null in a terminal state, and where the policy {@linkplain #shares mixes}. */
    public record Entry<S, A>(S state, @Nullable A action, double value, double lower, double upper) {}

    Solution(
            Mdp<S, A> mdp,
            Objective objective,
            double factor,
            Status status,
            List<Round> rounds,
            BoundedValues answer,
            Details<A> details,
            AnalysisSettings<S> analysisSettings) {
        this.analysisSettings = analysisSettings;
        this.mdp = mdp;
        this.objective = objective;
        this.factor = factor;
        this.status = status;
        this.rounds = rounds;
        this.answer = answer;
        this.details = details;
    }

    Solution(
            Session<S, A> session,
            Status status,
            List<Round> rounds,
            StochasticPolicy shares,
            BoundedValues answer,
            double[] next) {
        this(
                session.mdp,
                session.task.objective,
                session.task.factor,
                status,
                rounds,
                answer,
                new StoredDetails<>(session, shares, answer.value, next),
                session.settings.analysisSettings());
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
    public @Nullable A action(S state) {
        return details.action(mdp.indexOf(state));
    }

    /** The actions that the policy may take in a state, with their probabilities: none if it is terminal. */
    public Map<A, Double> shares(S state) {
        return details.shares(mdp.indexOf(state));
    }

    /** Whether the policy mixes actions in any state. */
    public boolean mixes() {
        return details.mixes();
    }

    /** The value of a state; under the average criterion, its gain. */
    public double value(S state) {
        return entry(mdp.indexOf(state)).value();
    }

    /** Proven bounds on the value of a state. */
    public Bounds bounds(S state) {
        Entry<S, A> entry = entry(mdp.indexOf(state));
        return new Bounds(entry.lower(), entry.upper());
    }

    /** The answers for all states, in the order of {@link Mdp#states()}. */
    public List<Entry<S, A>> entries() {
        return Views.of(mdp.states().size(), this::entry);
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
        Map<A, Double> values = details.actionValues(mdp.indexOf(state));
        values.replaceAll((action, value) -> shown(value));
        return Collections.unmodifiableMap(values);
    }

    /**
     * Under the average criterion, how much more than its gain the policy earns from a state, over all time. It averages
     * to 0 in the long run, and has no proven bounds. The first call computes it for all states.
     *
     * @throws IllegalStateException under another criterion
     * @throws Stopped if the solver's {@linkplain Solver#deadline deadline} or an interrupt ends that
     */
    public double bias(S state) {
        if (objective().criterion() != Criterion.AVERAGE) {
            throw new IllegalStateException("only the average criterion has a bias");
        }
        return shown(details.biases()[mdp.indexOf(state)]);
    }

    /**
     * Writes what proves the policy and the bounds, for {@code howard-verify} to check against the model.
     *
     * @throws ModelException unless this is the result of solving one stored model
     * @throws Stopped if the solver's {@linkplain Solver#deadline deadline} or an interrupt ends the search for its ranks
     */
    public void writeCertificate(OutputStream out) throws IOException {
        CertificateWriter writer = certificate;
        if (writer == null) {
            throw new ModelException(
                    "only a solve of one stored model has a certificate: not an evaluation, a single step,"
                            + " a model for each step, or one that is solved in blocks");
        }
        writer.write(out, analysisSettings.deadline());
    }

    /** Whether the {@linkplain #bias bias} has been computed. */
    public boolean knowsBias() {
        return details.knowsBiases();
    }

    /**
     * For howard's own packages: the solver's settings that hold for an analysis of this.
     *
     * @hidden
     */
    public AnalysisSettings<S> analysisSettings() {
        return analysisSettings;
    }

    @Override
    public String toString() {
        return status + " after " + rounds.size() + " rounds, for "
                + mdp.states().size() + " states";
    }

    private Entry<S, A> entry(int state) {
        double one = shown(answer.lower[state]);
        double other = shown(answer.upper[state]);
        return new Entry<>(
                mdp.states().get(state),
                details.action(state),
                shown(answer.value[state]),
                Math.min(one, other),
                Math.max(one, other));
    }

    /** In the caller's units. Adding 0 turns -0 into 0. */
    private double shown(double number) {
        return number / factor + 0.0;
    }
}
