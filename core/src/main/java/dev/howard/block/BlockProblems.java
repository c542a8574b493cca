package dev.howard.block;

import dev.howard.criteria.StochasticPolicy;
import dev.howard.criteria.Task;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Window;
import dev.howard.store.IndexedMdp;
import dev.howard.store.MdpBlock;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a block of a model into something to maximise. */
public final class BlockProblems {
    private BlockProblems() {}

    /** The problem that has the block's actions, or only what a policy takes of them. It names each by its shares. */
    public static <S, A> BlockProblem<Map<A, Double>> of(
            MdpBlock<S, A> block, BigDecimal discount, boolean costs, @Nullable Policy<S, A> policy) {
        IndexedMdp<S, A> mdp = block.mdp();
        Window window = block.window();
        Task task = Task.of(mdp, Objective.discounted(0), costs ? -1 : 1);
        Choices choices = task.choices;
        List<Map<A, Double>> names;
        int[] nameOfPair;
        if (policy == null) {
            names = mdp.actions().stream().map(action -> Map.of(action, 1.0)).toList();
            nameOfPair = IntStream.range(0, choices.pairs())
                    .map(mdp::actionIndexOfPair)
                    .toArray();
        } else {
            StochasticPolicy shares = StochasticPolicy.of(policy, mdp, task);
            Map<Map<A, Double>, Integer> distinct = new LinkedHashMap<>();
            nameOfPair = IntStream.range(0, choices.states)
                    .filter(state -> !task.choices.isTerminal(state))
                    .mapToObj(state -> shares.named(mdp, state))
                    .mapToInt(taken -> distinct.computeIfAbsent(taken, first -> distinct.size()))
                    .toArray();
            names = List.copyOf(distinct.keySet());
            choices = shares.chain();
        }
        boolean ends = window.entered.length > 0
                || IntStream.range(window.first, window.first + window.count).anyMatch(choices::isTerminal);
        BlockProblem<Map<A, Double>> problem =
                new BlockProblem<>(window.with(choices), discount, ends, names, nameOfPair);
        return policy == null ? problem : problem.compacted();
    }
}
