package dev.howard.session;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Side;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.solve.Estimate;
import dev.howard.solve.Milestone;
import dev.howard.solve.Solution;
import dev.howard.sparse.Vectors;
import dev.howard.store.IndexedMdp;
import dev.howard.store.StochasticPolicy;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * A solution by state number, in the solver's units.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public abstract sealed class NumberedSolution<S, A> extends Solution<S, A> permits StoredSolution, BlockSolution {
    /** Its amounts are the caller's times {@link #factor}. Nobody writes to it. */
    public final BoundedValues answer;

    public final IndexedMdp<S, A> mdp;
    public final Objective objective;
    public final double factor;
    public final Status status;
    public final List<Round> rounds;

    /** Only the {@linkplain Settings#lasting lasting} ones. */
    public final Settings<S, A> settings;

    /** Whether all steps have the same model. */
    public final boolean oneModel;

    /** Set once, before the solution is handed out, if it has a certificate. */
    public volatile @Nullable CertificateWriter certificate;

    /** Set in the same way, after solving a stored model over a horizon. */
    public volatile @Nullable Milestone milestone;

    /** Set in the same way, if there are limits. */
    public volatile List<Constraint> constraints = List.of();

    /** Set in the same way, after a solve within limits. */
    public volatile @Nullable Optimum<S> optimum;

    /** What the policy earns from some starts, with bounds that also hold the optimum within the limits. */
    public record Optimum<S>(List<S> starts, Estimate value) {}

    NumberedSolution(
            Mdp<S, A> mdp,
            Objective objective,
            double factor,
            Status status,
            List<Round> rounds,
            BoundedValues answer,
            Settings<S, A> settings) {
        this.mdp = IndexedMdp.of(mdp);
        this.objective = objective;
        this.factor = factor;
        this.status = status;
        this.rounds = List.copyOf(rounds);
        this.answer = answer;
        this.settings = settings.lasting();
        oneModel = settings.laterModels == null;
    }

    /** The implementation behind a solution. */
    public static <S, A> NumberedSolution<S, A> of(Solution<S, A> solution) {
        return (NumberedSolution<S, A>) solution;
    }

    /** This solution on the whole model, which is stored now if it was not. */
    public abstract StoredSolution<S, A> stored();

    /** Null if there is none, or the policy mixes. */
    public abstract @Nullable A actionOf(int state);

    public abstract Map<A, Double> sharesOf(int state);

    /** A fresh map, in the units of the {@link #answer}. */
    public abstract Map<A, Double> actionValuesOf(int state);

    /**
     * Values to start from, by the states of another model and in the units of another factor. A gain says nothing of
     * which action is better, so the average criterion gives the relative values that proved it. A state that is new, or
     * whose value is infinite or too large, starts at 0.
     */
    @SuppressWarnings("ReferenceEquality") // To compare two lists would cost as much as to map them.
    IntToDoubleFunction startValues(Mdp<S, A> other, double otherFactor) {
        boolean sameStates = mdp.states() == other.states();
        boolean average = objective.criterion() == Criterion.AVERAGE;
        return state -> {
            int own = sameStates ? state : mdp.states().indexOf(other.states().get(state));
            if (own < 0) {
                return 0;
            }
            double known = average ? Vectors.sum(answer.potential(Side.UPPER, own)) : answer.value[own];
            double value = otherFactor * (known / factor + 0.0);
            return Math.abs(value) <= Settings.MAX_START_VALUE ? value : 0;
        };
    }

    /** This policy for the model of another request. A state that is new, or lacks one of the policy's actions, takes its first. */
    StochasticPolicy startPolicy(Session<S, A> other) {
        return other.shares((state, available) -> {
            int own = mdp.states().indexOf(state);
            Map<A, Double> taken = own < 0 ? Map.of() : sharesOf(own);
            return !taken.isEmpty() && available.containsAll(taken.keySet())
                    ? taken
                    : Map.of(available.getFirst(), 1.0);
        });
    }
}
