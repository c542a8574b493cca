package dev.howard.block;

import dev.howard.criteria.StochasticPolicy;
import dev.howard.criteria.Task;
import dev.howard.graph.Flags;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Endings;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.Range;
import dev.howard.sparse.Window;
import dev.howard.store.IndexedMdp;
import dev.howard.store.MdpBlock;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Turns a block of a model into something to maximise. */
public final class BlockProblems {
    private BlockProblems() {}

    /**
     * The problem that has the block's actions, or only what a policy takes of them. It names each by its shares.
     *
     * @param target the states of the objective's target, by their numbers in the whole model. They become terminal
     * @throws NeedsWholeModel if the block alone shows that the objective needs the graph of the whole model
     */
    public static <S, A> BlockProblem<Map<A, Double>> of(
            MdpBlock<S, A> block, Objective objective, BitSet target, @Nullable Policy<S, A> policy) {
        IndexedMdp<S, A> mdp = block.mdp();
        Window window = block.window();
        boolean[] inTarget = Flags.where(
                window.choices.states, state -> state < window.numbers.length && target.get(window.numbers[state]));
        Task task = Task.of(mdp, Objective.discounted(0), objective.minimize() ? -1 : 1)
                .endingIn(inTarget);
        StochasticPolicy shares = policy == null ? null : StochasticPolicy.of(policy, mdp, task);
        Choices all = shares == null ? task.choices : shares.chain();

        boolean[] kept = new boolean[all.pairs()];
        Map<Map<A, Double>, Integer> names = new LinkedHashMap<>();
        if (shares == null) {
            mdp.actions().forEach(action -> names.put(Map.of(action, 1.0), names.size()));
        }
        IntStream.Builder nameOfPair = IntStream.builder();
        Map<Integer, Map<A, Double>> ifOver = new HashMap<>();
        for (int state = window.first; state < window.first + window.count; state++) {
            if (inTarget[state] && !all.isTerminal(state)) {
                ifOver.put(
                        state - window.first,
                        shares == null
                                ? Map.of(mdp.actionOfPair(all.firstPair[state]), 1.0)
                                : shares.named(mdp, state));
            }
            for (int pair = all.firstPair[state]; pair < all.firstPair[state + 1] && !inTarget[state]; pair++) {
                kept[pair] = true;
                nameOfPair.add(
                        shares == null
                                ? mdp.actionIndexOfPair(pair)
                                : names.computeIfAbsent(shares.named(mdp, state), first -> names.size()));
            }
        }
        Choices choices =
                Flags.count(kept) == kept.length ? all : all.select(kept).choices();
        boolean ends = window.entered.length > 0
                || IntStream.range(window.first, window.first + window.count).anyMatch(choices::isTerminal);
        require(
                !ends || objective.criterion() != Criterion.AVERAGE,
                "a process that cannot end, and this one has a terminal state or transition");
        if (objective.target().isPresent()) {
            checkTarget(
                    block,
                    target,
                    objective.minimize()
                            || policy != null
                            || Range.of(choices.reward, 0, choices.pairs()).low() >= 0);
        }
        BlockProblem<Map<A, Double>> problem = new BlockProblem<>(
                window.with(choices),
                ProblemKind.of(objective.exactDiscount()),
                ends,
                new ActionNames<>(
                        List.copyOf(names.keySet()), nameOfPair.build().toArray(), ifOver));
        return policy == null ? problem : problem.compacted();
    }

    /** Missing the target counts as an infinite sum, which passes cannot find. */
    private static void checkTarget(MdpBlock<?, ?> block, BitSet target, boolean missingCannotPay) {
        Window window = block.window();
        for (int state = window.first; state < window.first + window.count; state++) {
            if (window.choices.isTerminal(state) && !target.get(window.numbers[state])) {
                throw new NeedsWholeModel("a process that can end only in the target, and this one also ends in state '"
                        + block.mdp().states().get(state) + "'");
            }
        }
        require(
                Arrays.stream(window.entered).allMatch(state -> state != Endings.NOWHERE && target.get(state)),
                "a process that can end only in the target, and this one has a terminal transition to elsewhere");
        require(
                missingCannotPay,
                "rewards of 0 or more to maximise a sum until a target, since missing the target would count as infinite; negative ones are better given as costs");
    }

    private static void require(boolean condition, String need) {
        if (!condition) {
            throw new NeedsWholeModel(need);
        }
    }
}
