package dev.howard.session;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Side;
import dev.howard.criteria.StochasticPolicy;
import dev.howard.criteria.Task;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.solve.Solution;
import dev.howard.solve.Stopped;
import dev.howard.store.IndexedList;
import dev.howard.store.IndexedMdp;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A solution by state number, in the solver's units, and the way from there to the caller's states and units.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public abstract sealed class NumberedSolution<S, A> extends Solution<S, A> permits StoredSolution, BlockSolution {
    /** Its amounts are the caller's times {@link #factor}. Nobody writes to it. */
    public final BoundedValues answer;

    /** What the solver was told that states are worth at the horizon; null for 0. */
    public final @Nullable ToDoubleFunction<? super S> finalValues;

    /** Whether all steps have the same model. */
    public final boolean oneModel;

    final IndexedMdp<S, A> mdp;
    final Objective objective;
    final double factor;
    final int states;

    /** Set once, before the solution is handed out, if it has a certificate. */
    volatile @Nullable CertificateWriter certificate;

    /** It does not keep the settings, or each warm start would keep all solutions before it in memory. */
    NumberedSolution(
            Mdp<S, A> mdp,
            Objective objective,
            double factor,
            Status status,
            List<Round> rounds,
            BoundedValues answer,
            Settings<S, A> settings) {
        super(mdp, objective, status, rounds, settings.deadline, settings.threads);
        this.mdp = IndexedMdp.of(mdp);
        this.objective = objective;
        this.factor = factor;
        this.answer = answer;
        states = mdp.states().size();
        finalValues = settings.finalValues;
        oneModel = settings.laterModels == null;
    }

    /** The implementation behind a solution. */
    public static <S, A> NumberedSolution<S, A> of(Solution<S, A> solution) {
        return (NumberedSolution<S, A>) solution;
    }

    /** This solution on the whole model, which is stored now if it was not. */
    public abstract StoredAnswer stored();

    /** In the units of the {@link #answer}. Throws {@link Stopped} if they cannot be found in time. */
    public abstract double[] biases();

    /** Null if there is none, or the policy mixes. */
    abstract @Nullable A actionOf(int state);

    abstract Map<A, Double> sharesOf(int state);

    /** A fresh map, in the units of the {@link #answer}. */
    abstract Map<A, Double> actionValuesOf(int state);

    @Override
    public @Nullable A action(S state) {
        return actionOf(mdp.indexOf(state));
    }

    @Override
    public Map<A, Double> shares(S state) {
        return sharesOf(mdp.indexOf(state));
    }

    @Override
    public List<Entry<S, A>> entries() {
        return IndexedList.of(
                states,
                state -> new Entry<>(
                        mdp.states().get(state),
                        actionOf(state),
                        shown(answer.value[state]),
                        shown(lower()[state]),
                        shown(upper()[state])));
    }

    @Override
    public double value(S state) {
        return shown(answer.value[mdp.indexOf(state)]);
    }

    @Override
    public double[] values() {
        return shown(answer.value);
    }

    @Override
    public double[] lowerBounds() {
        return shown(lower());
    }

    @Override
    public double[] upperBounds() {
        return shown(upper());
    }

    @Override
    public int[] actionNumbers() {
        List<A> actions = mdp.actions();
        int[] numbers = new int[states];
        Arrays.setAll(numbers, state -> actionOf(state) == null ? NO_ACTION : actions.indexOf(actionOf(state)));
        return numbers;
    }

    @Override
    public Map<A, Double> actionValues(S state) {
        Map<A, Double> values = actionValuesOf(mdp.indexOf(state));
        values.replaceAll((action, value) -> shown(value));
        return Collections.unmodifiableMap(values);
    }

    @Override
    public double bias(S state) {
        if (objective.criterion() != Criterion.AVERAGE) {
            throw new IllegalStateException("only the average criterion has a bias");
        }
        return shown(biases()[mdp.indexOf(state)]);
    }

    @Override
    public void writeCertificate(OutputStream out) throws IOException {
        CertificateWriter writer = certificate;
        if (writer == null) {
            throw new ModelException(
                    "only a solve of one stored model has a certificate: not an evaluation, a single step,"
                            + " a model for each step, or one that is solved in blocks");
        }
        writer.write(out, deadline());
    }

    /**
     * Values to start from, by the states of another model and in the units of another factor. A gain says nothing of
     * which action is better, so the average criterion gives the relative values that proved it. A state that is new, or
     * whose value is infinite or too large, starts at 0.
     */
    double[] startValues(Mdp<S, A> other, double otherFactor) {
        boolean sameStates = mdp.hasStatesOf(other);
        boolean average = objective.criterion() == Criterion.AVERAGE;
        double[] values = new double[other.states().size()];
        for (int state = 0; state < values.length; state++) {
            int own = sameStates ? state : mdp.states().indexOf(other.states().get(state));
            if (own >= 0) {
                double value = otherFactor * shown(average ? relativeValue(own) : answer.value[own]);
                values[state] = Math.abs(value) <= Session.MAX_START_VALUE ? value : 0;
            }
        }
        return values;
    }

    /** This policy for another model. A state that is new, or lacks one of the policy's actions, takes its first. */
    StochasticPolicy startPolicy(IndexedMdp<S, A> other, Task otherTask) {
        Policy<S, A> carried = (state, available) -> {
            int own = mdp.states().indexOf(state);
            Map<A, Double> taken = own < 0 ? Map.of() : sharesOf(own);
            return !taken.isEmpty() && available.containsAll(taken.keySet()) ? taken : Map.of(available.get(0), 1.0);
        };
        return StochasticPolicy.of(carried, other, otherTask);
    }

    private double relativeValue(int state) {
        double sum = 0;
        for (double term : answer.potential(Side.UPPER, state)) {
            sum += term;
        }
        return sum;
    }

    /** The solver maximises, so the caller's lower bound on a cost is the solver's upper one. */
    private double[] lower() {
        return factor > 0 ? answer.lower : answer.upper;
    }

    private double[] upper() {
        return factor > 0 ? answer.upper : answer.lower;
    }

    private double[] shown(double[] numbers) {
        double[] copy = new double[states];
        for (int state = 0; state < states; state++) {
            copy[state] = shown(numbers[state]);
        }
        return copy;
    }

    /** In the caller's units. Adding 0 turns -0 into 0. */
    private double shown(double number) {
        return number / factor + 0.0;
    }
}
