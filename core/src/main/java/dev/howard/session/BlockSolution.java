package dev.howard.session;

import static dev.howard.model.ModelException.require;

import dev.howard.certify.BoundedValues;
import dev.howard.criteria.StochasticPolicy;
import dev.howard.criteria.Task;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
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
    public StoredAnswer stored() {
        Task task = Task.of(mdp, objective, factor);
        BoundedValues all = BoundedValues.join(List.of(answer, BoundedValues.zero(mdp.entered().length)));
        for (int end = answer.states(); end < all.states(); end++) {
            all.setExactly(end, task.worthOfStaying(end));
        }
        return new StoredAnswer(task, StochasticPolicy.of(policy(), mdp, task), all);
    }

    @Override
    @Nullable
    A actionOf(int state) {
        Map<A, Double> taken = sharesOf(state);
        return taken.size() == 1 ? taken.keySet().iterator().next() : null;
    }

    @Override
    Map<A, Double> sharesOf(int state) {
        Map<A, Double> taken = shares.get(state);
        return taken == null ? Map.of() : taken;
    }

    @Override
    public boolean mixes() {
        return mixes;
    }

    @Override
    Map<A, Double> actionValuesOf(int state) {
        require(objective.horizon().isEmpty(), "action values over a horizon need a model that is stored whole");
        MdpBlock<S, A> block = mdp.block(state, state + 1);
        Window window = block.window();
        Choices choices = window.choices.scaled(factor);
        SparseProblem problem = SparseProblem.discounted(choices, objective.exactDiscount());
        double[] seen = window.gather(answer.value);
        Map<A, Double> found = new LinkedHashMap<>();
        for (int pair : choices.pairsOf(window.first)) {
            found.put(block.mdp().actionOfPair(pair), problem.q(pair, seen));
        }
        return found;
    }

    @Override
    public boolean knowsBias() {
        return false;
    }

    @Override
    public double[] biases() {
        throw new IllegalStateException("only the average criterion has a bias");
    }
}
