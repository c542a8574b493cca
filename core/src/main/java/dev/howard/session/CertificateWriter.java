package dev.howard.session;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.ExactSums;
import dev.howard.certify.Side;
import dev.howard.criteria.Task;
import dev.howard.graph.Flags;
import dev.howard.graph.Ranks;
import dev.howard.graph.Reachability;
import dev.howard.model.Objective;
import dev.howard.model.Objective.Criterion;
import dev.howard.solve.Deadline;
import dev.howard.sparse.Choices;
import dev.howard.store.IndexedMdp;
import dev.howard.store.StochasticPolicy;
import java.io.BufferedOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedOutputStream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the answer of a solve with its witnesses, in the caller's units. The manual's page on verifying has the format.
 *
 * <p>An undiscounted answer has {@link Ranks} beside its values, which say nothing of a process that goes on for ever. An array
 * of them is empty if none is needed.
 *
 * @param objective the caller's
 * @param tolerance that the answer meets; infinite if it meets none
 * @param finalValues in the task's units; empty without a horizon
 * @param limits what proves that the policy whose chain this is keeps some limits, and is the best that does
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record CertificateWriter(
        IndexedMdp<?, ?> mdp,
        Task task,
        Objective objective,
        StochasticPolicy policy,
        BoundedValues answer,
        double tolerance,
        double[] finalValues,
        @Nullable Limits limits) {

    private static final byte[] MAGIC = "howard certificate\n".getBytes(StandardCharsets.US_ASCII);
    private static final int PLAIN_VERSION = 1;
    private static final int SOFT_VERSION = 2;
    private static final int LIMITS_VERSION = 3;
    private static final int INTERVALS_VERSION = 4;

    /** The last part of a certificate with limits. */
    @FunctionalInterface
    public interface Limits {
        void write(DataOutputStream out) throws IOException;
    }

    public CertificateWriter withLimits(Objective given, Limits last) {
        return new CertificateWriter(mdp, task, given, policy, answer, tolerance, finalValues, last);
    }

    public void write(OutputStream bytes, Deadline deadline) throws IOException {
        CheckedOutputStream checked = new CheckedOutputStream(bytes, new CRC32C());
        DataOutputStream out = new DataOutputStream(new BufferedOutputStream(checked));
        out.write(MAGIC);
        boolean soft = task.objective().isSoft();
        boolean robust = task.intervals() != null;
        out.writeInt(
                robust ? INTERVALS_VERSION : limits != null ? LIMITS_VERSION : soft ? SOFT_VERSION : PLAIN_VERSION);
        write(out, objective);
        if (robust) {
            out.writeUTF(objective.nature().name());
        }
        if (soft) {
            out.writeDouble(task.objective().temperature());
        }
        out.writeDouble(tolerance);
        out.writeInt(mdp.states().size());
        writeEach(out, this::names);
        int[] firstPair = task.choices().firstPair;
        writeEach(out, state -> answer.policy[state] == Choices.NONE ? -1 : answer.policy[state] - firstPair[state]);
        writeEach(out, state -> answer.value[state] / task.factor());
        writeEach(out, finalValues.length == 0 ? null : state -> finalValues[state] / task.factor());
        boolean forEver =
                task.objective().horizon().isEmpty() && task.objective().criterion() != Criterion.DISCOUNTED;
        Reachability paths = forEver ? new Reachability(task.choices(), deadline::check) : null;
        // The solver maximises, so the caller's lower side of a cost is its upper one.
        write(out, task.factor() > 0 ? Side.LOWER : Side.UPPER, paths);
        write(out, task.factor() > 0 ? Side.UPPER : Side.LOWER, paths);
        if (soft) {
            out.writeInt(task.choices().pairs());
            for (double share : policy.byPair()) {
                out.writeDouble(share);
            }
        }
        if (limits != null) {
            limits.write(out);
        }
        out.flush();
        out.writeInt((int) checked.getChecksum().getValue());
        out.flush();
    }

    private static void write(DataOutputStream out, Objective objective) throws IOException {
        out.writeUTF(objective.criterion().name());
        out.writeUTF(objective.exactDiscount().toString());
        out.writeBoolean(objective.minimize());
        out.writeBoolean(objective.horizon().isPresent());
        if (objective.horizon().isPresent()) {
            out.writeInt(objective.horizon().getAsInt());
        }
        for (Optional<String> label : List.of(objective.target(), objective.avoid())) {
            out.writeBoolean(label.isPresent());
            if (label.isPresent()) {
                out.writeUTF(label.get());
            }
        }
    }

    private void write(DataOutputStream out, Side side, @Nullable Reachability paths) throws IOException {
        writeEach(out, state -> answer.bound(side, state)[0] / task.factor());
        ExactSums values = task.objective().horizon().isPresent() ? ExactSums.ZERO : answer::witness;
        writeSums(out, state -> values.at(side, state));
        writeSums(out, state -> answer.potential(side, state));
        int[] levels = paths == null ? new int[0] : levels(side, paths);
        writeEach(out, levels.length == 0 ? null : state -> levels[state]);
        int[] distances = paths == null ? new int[0] : distances(side, paths);
        writeEach(out, distances.length == 0 ? null : state -> distances[state]);
    }

    private int names(int state) {
        int pair = answer.policy[state];
        return 31 * mdp.states().get(state).toString().hashCode()
                + (pair == Choices.NONE ? 0 : mdp.actionOfPair(pair).toString().hashCode());
    }

    /** One number for each state, or none. */
    private void writeEach(DataOutputStream out, @Nullable IntToDoubleFunction number) throws IOException {
        out.writeInt(number == null ? 0 : 1);
        for (int state = 0; state < mdp.states().size() && number != null; state++) {
            out.writeDouble(number.applyAsDouble(state));
        }
    }

    private void writeSums(DataOutputStream out, IntFunction<double[]> sums) throws IOException {
        int width = IntStream.range(0, mdp.states().size())
                .map(state -> sums.apply(state).length)
                .max()
                .orElseThrow();
        out.writeInt(width);
        for (int state = 0; state < mdp.states().size() && width > 0; state++) {
            double[] terms = sums.apply(state);
            for (int term = 0; term < width; term++) {
                out.writeDouble(term < terms.length ? terms[term] / task.factor() : 0);
            }
        }
    }

    /** The ranks that show where gains are earned: in all states under the average criterion, or else in the infinite ones. */
    private int[] levels(Side side, Reachability paths) {
        if (task.isAverage() && answer.witness == null) {
            // The gain was proven for the whole model at once.
            return new int[0];
        }
        double[] bound = side == Side.UPPER ? answer.upper : answer.lower;
        boolean[] ranked = task.isAverage()
                ? Flags.all(bound.length)
                : Flags.where(bound.length, state -> side.sign() * bound[state] == Double.NEGATIVE_INFINITY);
        return Flags.first(ranked) < 0
                ? new int[0]
                : Ranks.of(paths, Flags.both(pairs(side, paths), paths.choices.pairsOf(ranked)), ranked);
    }

    /**
     * The ranks of the pairs that a backup may leave exactly as they are, which are those that earn nothing or lie on a fair
     * cycle. Where missing the target would break the bound, they are those of all pairs.
     */
    private int[] distances(Side side, Reachability paths) {
        Choices choices = task.choices();
        boolean untilTarget = task.objective().criterion() == Criterion.TOTAL
                && task.objective().target().isPresent();
        double missing = untilTarget ? side.sign() * task.factor() : 0;
        if (task.isAverage() || missing < 0) {
            return new int[0];
        }
        boolean[] pairs = pairs(side, paths);
        boolean[] cancelling = answer.cancelling;
        for (int pair = 0; pair < pairs.length && missing == 0; pair++) {
            pairs[pair] &= choices.reward[pair] == 0 || (cancelling != null && cancelling[pair]);
        }
        return Ranks.of(paths, pairs, Flags.all(choices.states));
    }

    /** All pairs on the upper side, and the policy's on the lower. */
    private boolean[] pairs(Side side, Reachability paths) {
        return Flags.where(task.choices().pairs(), pair -> {
            int state = paths.stateOf(pair);
            return !task.isOver(state) && (side == Side.UPPER || answer.policy[state] == pair);
        });
    }
}
