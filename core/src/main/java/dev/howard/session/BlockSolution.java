package dev.howard.session;

import static dev.howard.model.ModelException.require;
import static dev.howard.sparse.Choices.NONE;

import dev.howard.certify.BoundedValues;
import dev.howard.criteria.Task;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.Window;
import dev.howard.store.MdpBlock;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The solution of a model that is not stored. It finds action values by making the transitions of one state again.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class BlockSolution<S, A> extends NumberedSolution<S, A> {
    private final List<@Nullable Map<A, Double>> shares;
    private final boolean mixes;
    private @Nullable StoredSolution<S, A> whole;

    /**
     * @param answer rewards, or minus costs
     * @param shares by state; null where there is no action
     */
    public BlockSolution(
            Mdp<S, A> mdp,
            Objective objective,
            Status status,
            List<Round> rounds,
            BoundedValues answer,
            List<@Nullable Map<A, Double>> shares,
            Settings<S, A> settings) {
        super(mdp, objective, BlockSession.sign(objective), status, rounds, answer, settings);
        this.shares = shares;
        mixes = shares.stream().anyMatch(taken -> taken != null && taken.size() > 1);
    }

    @Override
    public synchronized StoredSolution<S, A> stored() {
        if (whole == null) {
            Task task = Task.of(mdp, objective, factor);
            BoundedValues all = new BoundedValues(
                    Vectors.filled(task.choices().states, NONE),
                    task.withEndStates(answer.value),
                    task.withEndStates(answer.lower),
                    task.withEndStates(answer.upper));
            Session<S, A> session = new Session<>(mdp, task, settings);
            whole = new StoredSolution<>(session, status, rounds, session.shares(policy()), all, all.value);
        }
        return whole;
    }

    @Override
    public @Nullable A actionOf(int state) {
        Map<A, Double> taken = sharesOf(state);
        return taken.size() == 1 ? taken.keySet().iterator().next() : null;
    }

    @Override
    public Map<A, Double> sharesOf(int state) {
        Map<A, Double> taken = shares.get(state);
        return taken == null ? Map.of() : taken;
    }

    @Override
    public boolean mixes() {
        return mixes;
    }

    @Override
    public Map<A, Double> actionValuesOf(int state) {
        require(objective.horizon().isEmpty(), "action values over a horizon need a model that is stored whole");
        if (objective.criterion() == Criterion.AVERAGE || objective.target().isPresent()) {
            return stored().actionValuesOf(state);
        }
        MdpBlock<S, A> block = mdp.block(state, state + 1);
        Window window = block.window();
        SparseProblem problem = Task.of(block.mdp(), objective, factor).problem();
        double[] seen = window.gather(answer.value);
        Map<A, Double> found = new LinkedHashMap<>();
        for (int pair : window.choices().pairsOf(window.first())) {
            found.put(block.mdp().actionOfPair(pair), problem.q(pair, seen));
        }
        return found;
    }

    @Override
    public synchronized boolean knowsBias() {
        return whole != null && whole.knowsBias();
    }
}
