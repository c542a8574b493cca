package dev.howard.iterate;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.howard.operator.Guess;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.WorkerPool;
import java.util.Random;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Work that depends on earlier work, shared among threads. A later round would hide a fault, so these look at one pass. */
final class SharedWorkTest {
    private static final int RINGS = 60;
    private static final int RING = 100;
    private static final int LAYERS = 8;

    @ParameterizedTest
    @CsvSource({"0.01, 1", "0.01, 4", "0.7, 4"})
    void eachComponentIsSolvedAfterThoseThatItLeadsTo(double leaving, int threads) {
        Choices layers = layersOfRings(leaving);
        Guess guess = Guess.blank(layers.states);
        try (Run run = Run.byDefault(new WorkerPool(threads), Run.unlimited().monitor())) {
            new Estimates(layers, run).converge(layers, guess, 1e-11, 1);
        }

        // Each layer takes 1 / leaving steps in a ring, and one through its gate.
        assertValues(guess, 1e-4, state -> {
            int ring = Math.floorDiv(state - 1, RING + 1);
            boolean gate = (state - 1) % (RING + 1) == 0;
            int below = Math.floorDiv(ring, RINGS);
            return state == 0 ? 0 : below * (1 / leaving + 1) + 1 + (gate ? 0 : 1 / leaving);
        });
    }

    /** State 0 is the end. Each ring follows its gate, which leads to any ring of the layer below. */
    private static Choices layersOfRings(double leaving) {
        Random random = new Random(1);
        int states = 1 + LAYERS * RINGS * (RING + 1);
        ChoicesBuilder process = new ChoicesBuilder(states, states, 2L * states);
        process.finishState();
        for (int ring = 0; ring < LAYERS * RINGS; ring++) {
            int gate = 1 + ring * (RING + 1);
            int lower = (ring / RINGS - 1) * RINGS + random.nextInt(RINGS);
            process.rows.add(ring < RINGS ? 0 : 2 + lower * (RING + 1), 1);
            process.finishPair(1, 0);
            process.finishState();
            for (int place = 0; place < RING; place++) {
                process.rows.add(gate, leaving);
                process.rows.add(gate + 1 + (place + 1) % RING, 1 - leaving);
                process.finishPair(1, 0);
                process.finishState();
            }
        }
        return process.build(16 * Choices.ROUNDOFF);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 4})
    void theBackwardSearchFindsTheShortestWaysOnAGrid(int threads) {
        int side = 401;
        int goal = side * side / 2;
        ChoicesBuilder grid = new ChoicesBuilder(side * side, 4 * side * side, 4L * side * side);
        for (int state = 0; state < side * side; state++) {
            for (int[] move : new int[][] {{0, 1}, {1, 0}, {0, -1}, {-1, 0}}) {
                int row = Math.clamp(state / side + move[0], 0, side - 1);
                grid.rows.add(state == goal ? goal : row * side + Math.clamp(state % side + move[1], 0, side - 1), 1);
                grid.finishPair(state == goal ? 0 : -1, 0);
            }
            grid.finishState();
        }
        Guess guess = Guess.blank(side * side);
        guess.values()[goal] = 1;
        try (WorkerPool pool = new WorkerPool(threads)) {
            new BackwardSearch(SparseProblem.discounted(grid.build(16 * Choices.ROUNDOFF), 0.999), pool)
                    .overwrite(guess);
        }

        assertValues(guess, 1e-8, state -> {
            int distance = Math.abs(state / side - side / 2) + Math.abs(state % side - side / 2);
            return -1000 * (1 - Math.pow(0.999, distance));
        });
    }

    private static void assertValues(Guess guess, double error, IntToDoubleFunction expected) {
        for (int state = 0; state < guess.values().length; state++) {
            assertThat(guess.values()[state]).isCloseTo(expected.applyAsDouble(state), within(error));
        }
    }
}
