package dev.howard.block;

import dev.howard.certify.BoundedValues;
import dev.howard.model.Objective;
import dev.howard.model.Policy;
import dev.howard.run.Run;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import dev.howard.store.IndexedMdp;
import dev.howard.store.SizeEstimate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Blocks on one machine. It keeps the transitions of the present policy if they fit, so that only improving needs the
 * others, and then as many whole blocks as fit. What is kept changes the time alone.
 *
 * @param <A> the type of actions
 */
public final class LocalCluster<A> implements Cluster {

    private final Run run;
    private final Thread caller = Thread.currentThread();
    private final int states;
    private final int blocks;
    private final int depth;
    private final boolean keepsChains;
    private final BlockCache<A> problems;
    private final BlockCache<A> chains;
    private List<NamedIterate<A>> named;
    private boolean mayAbandon;

    /** An iterate, with the actions of its proven policy: naming them later would need the block again. */
    private record NamedIterate<A>(BlockIterate iterate, List<@Nullable Map<A, Double>> actions) {}

    /**
     * Makes no block yet.
     *
     * @param policy to evaluate; null to find the optimum
     */
    public <S> LocalCluster(IndexedMdp<S, A> mdp, Objective objective, @Nullable Policy<S, A> policy, Run run) {
        BitSet target = objective.target().map(mdp::select).orElseGet(BitSet::new);
        IntFunction<BlockProblem<A>> maker =
                block -> BlockProblem.of(mdp.block(from(block), from(block + 1)), objective, target, policy);
        this.run = run;
        SizeEstimate size = SizeEstimate.of(mdp);
        long memory = mdp.storage.memory;
        states = size.states();
        blocks = size.blocks(memory / 8 / run.pool().threads);
        // Whether the problems have all actions, and a policy lasts for more than a step.
        boolean choosing = policy == null && objective.horizon().isEmpty();
        long chain = (long) (1.5 * size.bytes() / Math.max(1, size.actions()));
        keepsChains = choosing && size.actions() > 2 && chain <= memory && 1.5 * size.bytes() > memory;
        problems = new BlockCache<>(blocks, keepsChains ? memory - chain : memory, maker);
        chains = new BlockCache<>(blocks, keepsChains ? chain : 0, this::makeChain);
        depth = Math.clamp(Runtime.getRuntime().maxMemory() / 8 / (16L * states), 2, MOST_DEPTH);
        named = IntStream.range(0, blocks)
                .mapToObj(block -> new NamedIterate<A>(BlockIterate.blank(from(block + 1) - from(block)), List.of()))
                .toList();
    }

    /** Sets the first values, by state. It takes a pass, to find the terminal states. */
    public void start(IntToDoubleFunction values) {
        double[] all = Vectors.tabulate(states, values);
        named = forEachBlock(block -> {
            BlockProblem<A> problem = problems.get(block);
            return advance(
                    block, problem, BlockIterate.start(problem, Arrays.copyOfRange(all, from(block), from(block + 1))));
        });
    }

    @Override
    public int blocks() {
        return blocks;
    }

    @Override
    public boolean evaluatesCheaply() {
        return keepsChains;
    }

    @Override
    public int depth() {
        return depth;
    }

    @Override
    public BlockReport step(BlockStep step) {
        List<double[]> values = joined(forEachBlock(block -> iterate(block).values(step)));
        named = forEachBlock(block -> {
            BlockProblem<A> problem = step.improving() ? problems.get(block) : chains.get(block);
            List<double[]> seen = values.stream().map(problem.window::gather).toList();
            BlockIterate next = iterate(block).step(problem, seen, step);
            return step.improving()
                    ? advance(block, problem, next)
                    : new NamedIterate<>(next, named.get(block).actions);
        });
        mayAbandon = true;
        return report();
    }

    @Override
    public BlockReport change(Change change) {
        mayAbandon = false;
        named = forEachBlock(block -> new NamedIterate<>(change.apply(iterate(block)), named.get(block).actions));
        return report();
    }

    /** By state, the action that the bounds are about. */
    public List<@Nullable Map<A, Double>> actions() {
        List<@Nullable Map<A, Double>> all = new ArrayList<>(states);
        named.forEach(each -> all.addAll(each.actions));
        return all;
    }

    /** The values and bounds of all states. */
    public BoundedValues answer() {
        return BoundedValues.join(
                named.stream().map(each -> each.iterate.answer()).toList());
    }

    private BlockReport report() {
        return BlockReport.sum(named.stream().map(each -> each.iterate.report()).toList());
    }

    private List<double[]> joined(List<List<double[]>> byBlock) {
        double[][] all = new double[byBlock.getFirst().size()][states];
        for (int block = 0; block < blocks; block++) {
            for (int k = 0; k < all.length; k++) {
                System.arraycopy(byBlock.get(block).get(k), 0, all[k], from(block), from(block + 1) - from(block));
            }
        }
        return List.of(all);
    }

    private NamedIterate<A> advance(int block, BlockProblem<A> problem, BlockIterate next) {
        if (keepsChains && !Arrays.equals(iterate(block).policy(), next.policy())) {
            chains.offer(block, problem.following(next.policy()));
        }
        return new NamedIterate<>(next, problem.actions(next.provenPolicy()));
    }

    private BlockIterate iterate(int block) {
        return named.get(block).iterate;
    }

    private BlockProblem<A> makeChain(int block) {
        return problems.get(block).following(iterate(block).policy());
    }

    /** Of several faults, the caller sees the one of the first block, and later blocks are not begun. */
    private <T> List<T> forEachBlock(IntFunction<T> work) {
        ConcurrentSkipListMap<Integer, RuntimeException> faults = new ConcurrentSkipListMap<>();
        ConcurrentSkipListMap<Integer, T> results = new ConcurrentSkipListMap<>();
        run.pool().run(blocks, block -> {
            try {
                if (mayAbandon && Thread.currentThread().equals(caller) && run.mustStop()) {
                    throw new Run.Abandoned();
                }
                if (faults.headMap(block).isEmpty()) {
                    results.put(block, work.apply(block));
                }
            } catch (RuntimeException e) {
                faults.put(block, e);
            }
        });
        if (!faults.isEmpty()) {
            throw faults.firstEntry().getValue();
        }
        return List.copyOf(results.values());
    }

    private int from(int block) {
        return WorkerPool.cut(states, block, blocks);
    }
}
