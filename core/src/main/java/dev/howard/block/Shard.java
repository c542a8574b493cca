package dev.howard.block;

import static dev.howard.kernel.Choices.NONE;

import dev.howard.certify.Answer;
import dev.howard.certify.Residual;
import dev.howard.certify.UniformBounds;
import dev.howard.iterate.Engine;
import dev.howard.iterate.Guess;
import dev.howard.iterate.Run;
import dev.howard.kernel.Range;
import dev.howard.kernel.Team;
import dev.howard.kernel.Vectors;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where the iteration stands in the own states of one block. It is immutable, so a step can be taken again. */
public final class Shard implements Serializable {
    private static final long serialVersionUID = 1L;

    private static final Residual NOTHING = new Residual(Range.EMPTY, Range.EMPTY, 0, 0);

    /** Of the step that made it. */
    public final Report report;

    /** The policy to go on from. */
    final int[] policy;

    private final Proof proof;
    private final Result[] results;
    private final boolean informed;

    /** The values that a step ended with, and how far they are from those that it started from. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Result(double[] values, double[] move) implements Serializable {}

    /** What the bounds of the last improving step are about; or else a finished answer. */
    @SuppressWarnings("ArrayRecordComponent")
    private record Proof(
            int[] policy, double[] backup, @Nullable Answer finished) implements Serializable {}

    private Shard(Report report, int[] policy, Proof proof, Result[] results, boolean informed) {
        this.report = report;
        this.policy = policy;
        this.proof = proof;
        this.results = results;
        this.informed = informed;
    }

    /** So many states, with values of 0 and no choice made. */
    public static Shard blank(int states) {
        return start(Vectors.filled(states, NONE), new double[states]);
    }

    /** The first actions, and some values by own state, of which those of terminal states count as 0. */
    public static Shard start(Piece<?> piece, double[] values) {
        int[] policy = piece.own(piece.window.choices.firstPairs());
        double[] kept = new double[policy.length];
        for (int state = 0; state < kept.length; state++) {
            kept[state] = policy[state] == NONE ? 0 : values[state];
        }
        return start(policy, kept);
    }

    private static Shard start(int[] policy, double[] values) {
        Result[] results = {new Result(values, new double[0])};
        return new Shard(
                new Report(NOTHING, 0, new double[0], false), policy, new Proof(policy, values, null), results, false);
    }

    /** The values that an order starts from. The caller must not change them. */
    public double[] values(Order order) {
        double[] weights = order.start().weights;
        double[] last = results[results.length - 1].values;
        if (weights.length == 1 && order.start().shift == 0) {
            return last;
        }
        // Summed as differences from the last, so that large weights do not magnify the rounding of large values.
        double[] mixed = new double[last.length];
        for (int k = 0; k < weights.length - 1; k++) {
            double[] values = results[results.length - weights.length + k].values;
            for (int state = 0; state < mixed.length; state++) {
                mixed[state] += weights[k] * (values[state] - last[state]);
            }
        }
        for (int state = 0; state < mixed.length; state++) {
            mixed[state] = policy[state] == NONE ? 0 : last[state] + (mixed[state] + order.start().shift);
        }
        return mixed;
    }

    /**
     * Carries out an order.
     *
     * @param piece the block or, for an order that does not improve, its {@linkplain Piece#following policy's part}
     * @param values by state of the piece's window
     */
    public Shard step(Piece<?> piece, double[] values, Order order) {
        if (order.work() == Order.Work.FINISH) {
            return finish(piece, order);
        }
        boolean solving = order.work() == Order.Work.SOLVE;
        int[] start = order.improving() ? piece.spread(policy) : piece.window.choices.firstPairs();
        Move move = solving
                ? Move.solve(piece, values, start, order.tie(), informed)
                : Move.backUp(piece, values, start, order.tie());
        List<Result> kept =
                new ArrayList<>(List.of(results).subList(results.length - order.start().kept, results.length));
        double[] moved = new double[solving ? move.next.length : 0];
        for (int state = 0; state < moved.length; state++) {
            moved[state] = move.next[state] - values[piece.window.first + state];
        }
        kept.add(new Result(move.next, moved));
        double[] products =
                kept.stream().mapToDouble(result -> product(result.move, moved)).toArray();
        Result[] now = kept.toArray(Result[]::new);
        if (!order.improving()) {
            return new Shard(new Report(move.residual, 0, products, false), policy, proof, now, informed);
        }
        Report done = new Report(move.residual, Vectors.differences(policy, move.nextPolicy), products, false);
        return new Shard(done, move.nextPolicy, new Proof(move.policy, move.backup, null), now, informed || solving);
    }

    private Shard finish(Piece<?> piece, Order order) {
        Answer answer = Engine.values(
                piece.problem, Guess.blank(piece.problem.states()), order.tolerance(), Run.unlimited(new Team(1)));
        int[] chosen = piece.own(answer.policy);
        Answer own = new Answer(chosen, piece.own(answer.value), piece.own(answer.lower), piece.own(answer.upper));
        Residual bound = new Residual(Range.ZERO, Range.ZERO, 0, own.bound());
        Report done = new Report(
                bound,
                Vectors.differences(policy, chosen),
                new double[0],
                order.tolerance().excess(own) <= 1);
        return new Shard(done, chosen, new Proof(chosen, own.value, own), results, true);
    }

    /** By own state, the pair that the bounds are about. */
    public int[] provenPolicy() {
        return proof.policy;
    }

    /** The answer for its own states, from the bounds that all blocks proved together. */
    public Answer answer(UniformBounds bounds) {
        if (proof.finished != null) {
            return proof.finished;
        }
        return bounds.answer(state -> proof.policy[state] == NONE, proof.policy, proof.backup);
    }

    private static double product(double[] one, double[] other) {
        double sum = 0;
        for (int k = 0; k < other.length; k++) {
            sum += one[k] * other[k];
        }
        return sum;
    }
}
