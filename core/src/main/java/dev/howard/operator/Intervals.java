package dev.howard.operator;

import dev.howard.certify.OutwardRounding;
import dev.howard.certify.Side;
import dev.howard.sparse.Choices;
import dev.howard.sparse.ProblemKind;
import dev.howard.sparse.Rows;
import dev.howard.sparse.RowsBuilder;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import dev.howard.store.Branches;
import dev.howard.store.StochasticPolicy;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A process in which nature picks the probabilities of each pair within intervals. Amounts are to be maximised.
 *
 * @param choices has the pairs and the next states, with some probabilities that fit
 * @param factor a branch's reward counts times this
 * @param direction 1 if nature makes values large, and -1 if small
 * @param policy that is followed; null if the best is sought
 */
public record Intervals(
        Choices choices,
        Branches branches,
        double factor,
        ProblemKind kind,
        int direction,
        @Nullable StochasticPolicy policy) {
    /** What stands in a row for a probability of 0, so that all of nature's picks have one graph. */
    private static final double LEAST_CHANCE = 1e-200;

    public Intervals under(StochasticPolicy followed) {
        return new Intervals(choices, branches, factor, kind, direction, followed);
    }

    public double reward(int pair, int branch) {
        double[] own = branches.reward();
        return own == null ? choices.reward[pair] : Vectors.product(factor, own[branch]);
    }

    /** Whether some branch of a pair has a reward. */
    public boolean pays(int pair) {
        return IntStream.range(branches.first()[pair], branches.first()[pair + 1])
                .anyMatch(branch -> reward(pair, branch) != 0);
    }

    /** The state that a branch leads to. */
    public int next(int pair, int branch) {
        return choices.rows.column[choices.begin(pair) + branches.place()[branch]];
    }

    /**
     * What nature picks against some values.
     *
     * @param process the plain one with those probabilities
     * @param chance by branch
     * @param advantage by pair, {@code q - v}
     * @param error by pair, a bound on that of its advantage: 0 only if it earns nothing, and all its next states have its own value
     */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Response(Choices process, double[] chance, double[] advantage, double[] error) {}

    /** Pairs that the policy never takes get no probabilities, and cannot be used, unless all are asked for. */
    public Response respond(double[] values, boolean all, WorkerPool pool) {
        Rows shape = choices.cache().get("a row for each pair", this::rowForEachPair);
        Rows rows = new Rows(shape.count, shape.start, shape.column, new double[shape.entries()]);
        double[] chance = new double[branches.place().length];
        double[] reward = new double[shape.count];
        double[] advantage = new double[shape.count];
        double[] error = new double[shape.count];
        pool.forEach(choices.states, chance.length, (from, to) -> {
            RobustBackup backup = new RobustBackup(this, values);
            for (int state = from; state < to; state++) {
                for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                    if (all || policy == null || policy.of(state, pair) > 0) {
                        advantage[pair] = backup.apply(pair, Double.isFinite(values[state]) ? values[state] : 0);
                        error[pair] = backup.error;
                        reward[pair] = write(pair, backup.chance, chance, rows);
                    }
                }
            }
        });
        Choices process = new Choices(
                choices.firstPair,
                Vectors.identity(shape.count),
                reward,
                /* rewardError= */ null,
                rows,
                choices.rounding);
        return new Response(process, chance, advantage, error);
    }

    /** Writes what was picked for a pair, and returns its expected reward. */
    private double write(int pair, double[] picked, double[] byBranch, Rows rows) {
        double expected = 0;
        for (int k = 0, branch = branches.first()[pair]; k < branches.count(pair); k++, branch++) {
            byBranch[branch] = picked[k];
            rows.probability[rows.start[pair] + branches.place()[branch]] += picked[k] > 0 ? picked[k] : LEAST_CHANCE;
            expected += Vectors.product(picked[k], reward(pair, branch));
        }
        return expected;
    }

    private Rows rowForEachPair() {
        RowsBuilder rows = new RowsBuilder(choices.pairs(), branches.place().length);
        for (int pair = 0; pair < choices.pairs(); pair++) {
            rows.add(choices.rows, choices.row[pair]);
            rows.finish();
        }
        return rows.build();
    }

    /**
     * Backs bounds up on one side, by the policy if there is one. Otherwise the upper side writes the best pairs, and the lower
     * takes them.
     */
    public void backUp(Side side, double[] values, int[] pairs, double[] backup, WorkerPool pool) {
        pool.forEach(choices.states, branches.place().length, (from, to) -> {
            RobustBackup one = new RobustBackup(this, values);
            IntToDoubleFunction bound = pair -> one.apply(pair, 0) + side.sign() * one.error;
            for (int state = from; state < to; state++) {
                if (choices.isTerminal(state)) {
                    backup[state] = 0;
                } else if (policy != null) {
                    double share = side.sign() * mixingError(state);
                    backup[state] = policy.mean(state, pair -> OutwardRounding.moved(bound.applyAsDouble(pair), share));
                } else if (side == Side.LOWER) {
                    backup[state] = bound.applyAsDouble(pairs[state]);
                } else {
                    backup[state] = best(state, bound, pairs);
                }
            }
        });
    }

    private double best(int state, IntToDoubleFunction q, int[] pairs) {
        double most = Double.NEGATIVE_INFINITY;
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            double own = q.applyAsDouble(pair);
            if (pair == choices.firstPair[state] || own > most) {
                most = own;
                pairs[state] = pair;
            }
        }
        return most;
    }

    /** The share of its terms by which a mean over a state's actions may be off. */
    public double mixingError(int state) {
        return 4 * (choices.actions(state) + 2.0) * Choices.ROUNDOFF;
    }
}
