package dev.howard.block;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.graph.Flags;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import dev.howard.operator.Backups;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Endings;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.Window;
import dev.howard.sparse.WorkerPool;
import dev.howard.store.IndexedMdp;
import dev.howard.store.MdpBlock;
import dev.howard.store.StochasticPolicy;
import java.io.Serializable;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A block as something to maximise. It holds no states, and nothing else of its model.
 *
 * @param <A> the type of actions
 */
public final class BlockProblem<A> implements Serializable {
    private static final long serialVersionUID = 1L;

    public final Window window;

    final transient SparseProblem problem;

    /** What it remembers makes later passes faster, and never changes their result. One step at a time uses it. */
    final transient Backups backups;

    /** Whether the process can end here. That it can leave for the border does not count. */
    final boolean mayEnd;

    private final ProblemKind kind;
    private final ActionNames<A> actions;

    /**
     * The actions of the pairs, each named by its shares.
     *
     * @param ofPair by pair, the place of its action among the names
     * @param ifOver by own state, the action to show where the process is over, although the model gives it some
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record ActionNames<A>(List<Map<A, Double>> names, int[] ofPair, Map<Integer, Map<A, Double>> ifOver)
            implements Serializable {}

    private BlockProblem(Window window, ProblemKind kind, boolean mayEnd, ActionNames<A> actions) {
        this.window = window;
        this.kind = kind;
        this.problem = new SparseProblem(window.choices(), kind);
        this.backups = new Backups(problem, WorkerPool.SERIAL);
        this.mayEnd = mayEnd;
        this.actions = actions;
    }

    /**
     * The problem that has the block's actions, or only what a policy takes of them.
     *
     * @param target the states of the objective's target, by their numbers in the whole model. They become terminal
     * @throws NeedsWholeModel if the block alone shows that the objective needs the graph of the whole model
     */
    public static <S, A> BlockProblem<A> of(
            MdpBlock<S, A> block, Objective objective, BitSet target, @Nullable Policy<S, A> policy) {
        IndexedMdp<S, A> mdp = block.mdp();
        Window window = block.window();
        IntPredicate inTarget = state -> target.get(window.numbers()[state]);
        Choices signed = mdp.choices().scaled(objective.minimize() ? -1 : 1);
        StochasticPolicy shares = policy == null ? null : StochasticPolicy.of(policy, mdp, signed, inTarget);
        Choices all = shares == null ? signed : shares.chain();

        boolean[] kept = new boolean[all.pairs()];
        Map<Map<A, Double>, Integer> names = new LinkedHashMap<>();
        if (shares == null) {
            mdp.actions().forEach(action -> names.put(Map.of(action, 1.0), names.size()));
        }
        IntStream.Builder nameOfPair = IntStream.builder();
        Map<Integer, Map<A, Double>> ifOver = new HashMap<>();
        for (int state = window.first(); state < window.end(); state++) {
            if (inTarget.test(state) && !all.isTerminal(state)) {
                A first = mdp.actionOfPair(window.choices().firstPair[state]);
                ifOver.put(state - window.first(), shares == null ? Map.of(first, 1.0) : shares.named(mdp, state));
            }
            for (int pair = all.firstPair[state]; pair < all.firstPair[state + 1] && !inTarget.test(state); pair++) {
                kept[pair] = true;
                nameOfPair.add(
                        shares == null
                                ? mdp.actionIndexOfPair(pair)
                                : names.computeIfAbsent(shares.named(mdp, state), _ -> names.size()));
            }
        }
        Choices choices =
                Flags.count(kept) == kept.length ? all : all.select(kept).choices();
        boolean ends = window.entered().length > 0
                || IntStream.range(window.first(), window.end()).anyMatch(choices::isTerminal);
        require(
                !ends || objective.criterion() != Criterion.AVERAGE,
                "a process that cannot end, and this one has a terminal state or transition");
        if (objective.target().isPresent()) {
            checkEndsInTarget(block, target);
            boolean maximizes = policy == null && !objective.minimize();
            require(
                    !maximizes || Range.of(choices.reward, 0, choices.pairs()).low() >= 0,
                    "rewards of 0 or more to maximise a sum until a target, since missing the target would count as infinite; negative ones are better given as costs");
        }
        // A policy's problem does without the rows and the border that it does not use.
        Window changed = window.with(choices);
        Window used = policy == null ? changed : changed.following(choices.firstPairs());
        ActionNames<A> actions = new ActionNames<>(
                List.copyOf(names.keySet()), nameOfPair.build().toArray(), ifOver);
        return new BlockProblem<>(used, ProblemKind.of(objective.exactDiscount()), ends, actions);
    }

    /** The shares of the actions that a policy of its own states takes: null where there is none. */
    public List<@Nullable Map<A, Double>> actions(int[] policy) {
        return IntStream.range(0, policy.length)
                .mapToObj(state -> policy[state] == NONE
                        ? actions.ifOver.get(state)
                        : actions.names.get(actions.ofPair[policy[state]]))
                .toList();
    }

    /** The same pairs in another problem. */
    BlockProblem<A> with(SparseProblem other) {
        return new BlockProblem<>(window.with(other.choices()), other.kind(), mayEnd, actions);
    }

    /** A copy with only the pairs of a policy of its own states, for steps that do not improve. */
    BlockProblem<A> following(int[] policy) {
        return new BlockProblem<>(window.following(spread(policy)), kind, mayEnd, actions);
    }

    /** A policy of its own states, as one of all states of its window. */
    int[] spread(int[] policy) {
        int[] all = Vectors.filled(window.choices().states, NONE);
        System.arraycopy(policy, 0, all, window.first(), window.count());
        return all;
    }

    int[] own(int[] all) {
        return Arrays.copyOfRange(all, window.first(), window.end());
    }

    double[] own(double[] all) {
        return Arrays.copyOfRange(all, window.first(), window.end());
    }

    private Object readResolve() {
        return new BlockProblem<>(window, kind, mayEnd, actions);
    }

    /** Grows to its full size, for a cache that measures it only once. */
    public void reserve() {
        backups.reserve();
    }

    /** With what its passes remember, at most. */
    public long bytes() {
        return window.bytes() + (window.choices().hasChoice ? window.bytes() / 2 : 0);
    }

    /** Missing the target counts as an infinite sum, which passes cannot find. */
    private static void checkEndsInTarget(MdpBlock<?, ?> block, BitSet target) {
        Window window = block.window();
        for (int state = window.first(); state < window.end(); state++) {
            if (window.choices().isTerminal(state) && !target.get(window.numbers()[state])) {
                throw new NeedsWholeModel("a process that can end only in the target, and this one also ends in state '"
                        + block.mdp().states().get(state) + "'");
            }
        }
        require(
                Arrays.stream(window.entered()).allMatch(state -> state != Endings.NOWHERE && target.get(state)),
                "a process that can end only in the target, and this one has a terminal transition to elsewhere");
    }

    private static void require(boolean condition, String need) {
        if (!condition) {
            throw new NeedsWholeModel(need);
        }
    }
}
