package dev.howard.io.npz;

import dev.howard.io.base.Axes;
import dev.howard.io.base.Binary;
import dev.howard.store.IndexedBuilder;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An array of probabilities whose three axes are the state, the action and the next state. */
final class DenseCube extends ArrayFeed {
    private final Binary matrix;
    private final Axes axes;
    private final int states;
    private final int actions;
    private final double[] reward;
    private final @Nullable Binary rewardsByOutcome;

    /** Rewards go by outcome, in an array like the matrix, or else by state or by state and action. */
    DenseCube(Binary matrix, Axes axes, Counts counts, double[] reward, @Nullable Binary rewardsByOutcome) {
        this.matrix = matrix;
        this.axes = axes;
        this.states = counts.states();
        this.actions = counts.actions();
        this.reward = reward;
        this.rewardsByOutcome = rewardsByOutcome;
    }

    /** Whether it can be read from any pair on. */
    boolean isFeed() {
        return matrix.isInMemory() && rewardsByOutcome == null && axes != Axes.SSA;
    }

    @Override
    public int pairs() {
        return states * actions;
    }

    @Override
    public long work() {
        return (long) pairs() * states;
    }

    @Override
    void read(int from, int to, IndexedBuilder<?, ?> builder) throws IOException {
        DenseRows rows = new DenseRows(matrix, rewardsByOutcome, from, states, axes == Axes.SSA ? actions : 1, builder);
        for (int pair = from; pair < to; pair++) {
            int state = axes == Axes.ASS ? pair % states : pair / actions;
            int action = axes == Axes.ASS ? pair / states : pair % actions;
            int place = reward.length == states ? state : state * actions + action;
            rows.pass(state, action, rewardsByOutcome == null ? reward[place] : 0);
        }
    }
}
