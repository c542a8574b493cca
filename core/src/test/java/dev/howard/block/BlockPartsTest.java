package dev.howard.block;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.howard.block.BlockStep.Perturbation;
import dev.howard.certify.Tolerance;
import dev.howard.model.Mdp;
import dev.howard.model.Objective;
import dev.howard.operator.BellmanOperator;
import dev.howard.operator.GreedyBackup;
import dev.howard.operator.Guess;
import dev.howard.operator.StoredOperator;
import dev.howard.oracle.Table;
import dev.howard.run.Run;
import dev.howard.sparse.Range;
import dev.howard.sparse.SparseProblem;
import dev.howard.store.IndexedMdp;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

final class BlockPartsTest {
    private static final Objective HALF = Objective.discounted(0.5);

    private static BlockProblem<String> block(Mdp<String, String> mdp, int from, int to) {
        return BlockProblem.of(IndexedMdp.of(mdp).block(from, to), HALF, new BitSet(), null);
    }

    /** The stored operator and the blocks' are two forms of one, so their passes see the same. */
    @Test
    void backupsInBlocksAreThoseOfTheStoredModel() {
        for (int seed = 0; seed < 100; seed++) {
            Table table = Table.random(new Random(seed));
            Mdp<String, String> mdp = Blocks.unstored(table);
            Run run = Run.unlimited();
            Cluster cluster = new LocalCluster<>(IndexedMdp.of(mdp), HALF, null, run);
            SparseProblem whole =
                    SparseProblem.discounted(IndexedMdp.of(table.mdp()).choices(), 0.5);
            BellmanOperator stored = new StoredOperator(whole, Guess.blank(whole.states()), run);
            BellmanOperator inBlocks = new BlockOperator(
                    new BlockSolver(cluster, new Tolerance(1e-6, 1), run), whole.kind(), new Perturbation(0, 0));
            for (int step = 0; step < 4; step++) {
                Range expected = stored.improve(GreedyBackup.NO_TIE).residual().change();
                Range found = inBlocks.improve(GreedyBackup.NO_TIE).residual().change();
                assertThat(found.low()).as("%s", table).isCloseTo(expected.low(), within(1e-12));
                assertThat(found.high()).as("%s", table).isCloseTo(expected.high(), within(1e-12));
                stored.advance();
                inBlocks.advance();
            }
        }
    }

    /** On a linear map of n unknowns it is GMRES, and so all but exact after n + 1 steps. Plain steps would leave 95%. */
    @Test
    void andersonMixingSolvesALinearMapInFewSteps() {
        double[] rate = {0.99, -0.5, 0.8};
        int[] policy = new int[rate.length];
        Anderson anderson = new Anderson(10);
        Anderson.History history = Anderson.History.of(new double[rate.length]);
        Anderson.Weights weights = Anderson.Weights.last(0);
        for (int step = 0; step < 6; step++) {
            double[] x = history.mixed(weights, policy);
            double[] next =
                    IntStream.range(0, 3).mapToDouble(k -> 1 + rate[k] * x[k]).toArray();
            history = history.then(
                    weights.kept(),
                    next,
                    IntStream.range(0, 3).mapToDouble(k -> next[k] - x[k]).toArray());
            weights = anderson.next(history.products());
        }
        assertThat(history.mixed(weights, policy)).containsExactly(new double[] {100, 2.0 / 3, 5}, within(1e-3));
    }

    @Test
    void theCacheKeepsBlocksOnlyWhileTheyFit() {
        Mdp<String, String> mdp = Blocks.unstored(Table.parse("a,go,b,1,1\nb,go,a,1,1"));
        List<Integer> made = new ArrayList<>();
        BlockCache<String> cache = new BlockCache<>(2, block(mdp, 0, 1).bytes() + 1, number -> {
            made.add(number);
            return block(mdp, number, number + 1);
        });
        for (int number : new int[] {0, 1, 0, 1}) {
            cache.get(number);
        }
        assertThat(made).containsExactly(0, 1, 1);
    }
}
