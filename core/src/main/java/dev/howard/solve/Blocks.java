package dev.howard.solve;

import dev.howard.block.BlockProblem;
import dev.howard.certify.BoundedValues;
import dev.howard.criteria.StochasticPolicy;
import dev.howard.criteria.Task;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Window;
import dev.howard.store.IndexedMdp;
import dev.howard.store.MdpBlock;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * For howard's own packages: the way from a block of a model to a cluster, and back.
 *
 * @hidden
 */
@SuppressWarnings({"exports", "InvalidBlockTag"})
public final class Blocks {
    private Blocks() {}

    /** The piece that has the block's actions, or only what a policy takes of them. It names each by its shares. */
    public static <S, A> BlockProblem<Map<A, Double>> piece(
            MdpBlock<S, A> block, BigDecimal discount, boolean costs, @Nullable Policy<S, A> policy) {
        Mdp<S, A> mdp = block.mdp();
        Window window = block.window();
        Task task = Task.of(mdp, Objective.discounted(0), costs ? -1 : 1);
        Choices choices = task.choices;
        List<Map<A, Double>> names;
        int[] nameOfPair;
        if (policy == null) {
            names = mdp.actions().stream().map(action -> Map.of(action, 1.0)).toList();
            nameOfPair = IntStream.range(0, choices.pairs())
                    .map(IndexedMdp.of(mdp)::actionIndexOfPair)
                    .toArray();
        } else {
            StochasticPolicy shares = StochasticPolicy.of(policy, mdp, task);
            Map<Map<A, Double>, Integer> distinct = new LinkedHashMap<>();
            nameOfPair = IntStream.range(0, choices.states)
                    .filter(state -> !task.choices.isTerminal(state))
                    .mapToObj(state -> StoredDetails.named(shares, mdp, task.choices, state))
                    .mapToInt(taken -> distinct.computeIfAbsent(taken, first -> distinct.size()))
                    .toArray();
            names = distinct.keySet().stream().map(Collections::unmodifiableMap).toList();
            choices = shares.chain();
        }
        boolean ends = window.entered.length > 0
                || IntStream.range(window.first, window.first + window.count).anyMatch(choices::isTerminal);
        BlockProblem<Map<A, Double>> piece =
                new BlockProblem<>(window.with(choices), discount, ends, names, nameOfPair);
        return policy == null ? piece : piece.compacted();
    }

    /**
     * The solution that a cluster found.
     *
     * @param answer in the units of the pieces
     * @param shares by state; null where there is no action
     */
    public static <S, A> Solution<S, A> solution(
            Mdp<S, A> mdp,
            Objective objective,
            Status status,
            List<Round> rounds,
            BoundedValues answer,
            List<@Nullable Map<A, Double>> shares) {
        return Unstored.solution(mdp, objective, status, rounds, answer, shares, new Settings<>());
    }
}
