package dev.howard.bench;

import dev.howard.sparse.Choices;
import dev.howard.sparse.ChoicesBuilder;
import java.util.random.RandomGenerator;

/** Kinds of rows. Each makes a process of 20 million transitions in which no two rows are equal. */
public enum Shape {
    /** Twenty successors anywhere, as in a garnet. */
    RANDOM(200_000, 20),
    /** The same, but among so few states that their values stay in the first cache: it shows what the misses cost. */
    CACHED(200_000, 20),
    /** Four successors nearby, as on a grid. */
    SHORT(1_000_000, 4),
    /** Every state is a successor. */
    DENSE(2_000, 2_000);

    static final int ACTIONS = 5;

    private final int states;
    private final int width;

    Shape(int states, int width) {
        this.states = states;
        this.width = width;
    }

    /** A probability and its column; consecutive columns need not be read. */
    int bytesOfTransition() {
        return Double.BYTES + (this == DENSE ? 0 : Integer.BYTES);
    }

    /** Rewards are from 0 to 0.1. */
    Choices make(RandomGenerator random) {
        ChoicesBuilder choices = new ChoicesBuilder(states, states * ACTIONS, (long) states * ACTIONS * width);
        for (int state = 0; state < states; state++) {
            for (int action = 0; action < ACTIONS; action++) {
                double total = 0;
                for (int k = 0; k < width; k++) {
                    double weight = random.nextDouble(0.1, 1);
                    choices.rows.add(successor(state, k, random), weight);
                    total += weight;
                }
                choices.rows.divide(total);
                choices.finishPair(random.nextDouble(0.1), 0);
            }
            choices.finishState();
        }
        return choices.build(width * Choices.ROUNDOFF);
    }

    private int successor(int state, int k, RandomGenerator random) {
        return switch (this) {
            case RANDOM -> random.nextInt(states);
            case CACHED -> random.nextInt(2_000);
            case SHORT -> (state + k / 2 * 1000 + k % 2) % states;
            case DENSE -> k;
        };
    }
}
