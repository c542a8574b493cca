package dev.howard.operator;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.sparse.Choices;
import dev.howard.sparse.DotProducts;
import dev.howard.sparse.PolicyRows;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Backups of all states of a stored problem, on all threads. It remembers what makes later passes faster, which never changes
 * their result. A policy is an array that holds each state's pair.
 */
public final class Backups {
    private final SparseProblem problem;
    private final Choices choices;
    private final WorkerPool pool;
    private final @Nullable RowExpectations expectations;
    private final @Nullable ActionElimination elimination;
    private @Nullable PolicyRows policyRows;

    /** The sum of {@link GreedyBackup#changed} and the greatest {@link GreedyBackup#forgone}, over all states. */
    public record Changes(int changed, double forgone) {}

    public Backups(SparseProblem problem, WorkerPool pool) {
        this.problem = problem;
        this.choices = problem.choices();
        this.pool = pool;
        this.expectations = RowExpectations.help(choices) ? new RowExpectations(problem, pool) : null;
        this.elimination =
                expectations != null && ActionElimination.helps(choices) ? new ActionElimination(problem) : null;
    }

    /** Makes the policy {@linkplain GreedyBackup greedy} for the values, and writes its action values to {@code backup}. */
    public Changes improve(double[] values, int[] policy, IntToDoubleFunction tie, double[] backup) {
        DotProducts.passedOver(choices.rows);
        double[] known = expectations == null ? null : expectations.of(values, policy, () -> rowsOf(policy));
        if (known != null && elimination != null) {
            elimination.follow(known);
        }
        long work = choices.pairs() + (known == null ? (long) choices.rows.entries() : 0);
        int changed = 0;
        double forgone = 0;
        for (GreedyBackup part : pool.map(
                choices.states,
                work,
                (from, to) -> new GreedyBackup(problem, values, policy, tie)
                        .using(known, elimination)
                        .applyAll(from, to, backup))) {
            changed += part.changed();
            forgone = Math.max(forgone, part.forgone());
        }
        return new Changes(changed, forgone);
    }

    /** Writes the policy's action values to {@code backup}: one two-array sweep, with no maximum in it. */
    public void follow(double[] values, int[] policy, double[] backup) {
        PolicyRows rows = rowsOf(policy);
        boolean zero = Vectors.isZero(values);
        pool.forEach(choices.states, rows.work, (from, to) -> {
            for (int state = from; state < to; state++) {
                backup[state] =
                        policy[state] == NONE ? 0 : problem.q(policy[state], zero ? 0 : rows.expect(state, values));
            }
        });
    }

    /** Takes at once the memory that improvement passes would take later. */
    public void reserve() {
        if (policyRows == null && RowExpectations.skips(choices)) {
            policyRows = new PolicyRows(choices, pool);
        }
    }

    /** The rows of a policy, good until the next call with another. */
    public PolicyRows rowsOf(int[] policy) {
        if (policyRows == null) {
            policyRows = new PolicyRows(choices, pool);
        }
        policyRows.follow(policy, pool);
        return policyRows;
    }
}
