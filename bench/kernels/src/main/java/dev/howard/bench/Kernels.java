package dev.howard.bench;

import dev.howard.operator.Backups;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import java.util.Arrays;
import java.util.SplittableRandom;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.Param;

/** The two Bellman operators. Their traffic counts the transitions alone, and no array by state or by pair. */
@SuppressWarnings("NullAway.Init")
public class Kernels extends Streaming {
    @Param
    public Shape shape;

    private Backups bellman;
    private long bytesOfAllRows;
    private double[] values;
    private double[] backup;
    private int[] policy;

    @Override
    void prepare() {
        SplittableRandom random = new SplittableRandom(0);
        Choices choices = shape.make(random);
        bellman = new Backups(SparseProblem.discounted(choices, 0.95), pool);
        bytesOfAllRows = (long) shape.bytesOfTransition() * choices.rows.entries();
        values = random.doubles(choices.states).toArray();
        values[0] = 2;
        values[1] = -2;
        backup = new double[choices.states];
        policy = new int[choices.states];
        Arrays.setAll(policy, state -> choices.firstPair[state] + random.nextInt(Shape.ACTIONS));
    }

    @Benchmark
    public Backups.Changes improve(Traffic traffic) {
        // One value rises by more than any two actions differ, so that no row can be ruled out unread.
        values[0] = -values[0];
        values[1] = -values[1];
        traffic.bytes += bytesOfAllRows;
        return bellman.improve(values, policy, state -> 0, backup);
    }

    @Benchmark
    public double[] follow(Traffic traffic) {
        traffic.bytes += bytesOfAllRows / Shape.ACTIONS;
        bellman.follow(values, policy, backup);
        return backup;
    }
}
