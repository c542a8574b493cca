package dev.howard.operator;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.sparse.Choices;
import dev.howard.sparse.DotProducts;
import dev.howard.sparse.PolicyRows;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.WorkerPool;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** The Bellman operators of one problem. A policy is an array that holds each state's pair. */
public final class Backups {
    private final SparseProblem problem;
    private final Choices choices;
    private final WorkerPool pool;
    private final @Nullable RowExpectations expectations;
    private final @Nullable ActionElimination shortlist;
    private @Nullable PolicyRows policyRows;

    /**
     * What an improvement pass did.
     *
     * @param changed the number of states that took another action
     * @param forgone the most that a state passed up to keep its action
     */
    public record Pass(int changed, double forgone) {}

    public Backups(SparseProblem problem, WorkerPool pool) {
        this.problem = problem;
        this.choices = problem.choices();
        this.pool = pool;
        this.expectations = RowExpectations.help(choices) ? new RowExpectations(problem, pool) : null;
        this.shortlist = ActionElimination.helps(choices) ? new ActionElimination(problem) : null;
    }

    /**
     * Makes the policy greedy for the values, and writes its action values to {@code backup}. A state keeps its action
     * unless another gains more than {@code tie} gives for that state.
     */
    public Pass improve(double[] values, int[] policy, IntToDoubleFunction tie, double[] backup) {
        DotProducts.passedOver(choices.rows);
        double[] known = expectations == null ? null : expectations.of(values, policy, () -> rowsOf(policy));
        if (known != null && shortlist != null) {
            shortlist.follow(known);
        }
        long work = choices.pairs() + (known == null ? (long) choices.rows.entries() : 0);
        List<Pass> parts =
                pool.map(choices.states, work, (from, to) -> improve(values, known, policy, tie, backup, from, to));
        int changed = 0;
        double forgone = 0;
        for (Pass part : parts) {
            changed += part.changed;
            forgone = Math.max(forgone, part.forgone);
        }
        return new Pass(changed, forgone);
    }

    /** Writes the policy's action values to {@code backup}: one two-array sweep, with no maximum in it. */
    public void follow(double[] values, int[] policy, double[] backup) {
        PolicyRows rows = rowsOf(policy);
        pool.forEach(choices.states, rows.work, (from, to) -> {
            for (int state = from; state < to; state++) {
                double reward = policy[state] == NONE ? 0 : choices.reward[policy[state]];
                backup[state] = reward + problem.discount() * rows.expect(state, values);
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

    /**
     * Improves some states, one after the other, and returns the number of changes of action. With the values themselves
     * for {@code backup}, this is an update in place: each state sees the new values of those before it.
     *
     * @param gain taken off each new value, where the values are relative; otherwise 0
     */
    public int improveInTurn(
            double[] values, int[] policy, IntToDoubleFunction tie, double[] backup, int[] order, double gain) {
        int changed = 0;
        for (int state : order) {
            int before = policy[state];
            improve(state, values, null, policy, tie, backup);
            backup[state] -= gain;
            changed += policy[state] == before ? 0 : 1;
        }
        return changed;
    }

    private Pass improve(
            double[] values,
            double @Nullable [] known,
            int[] policy,
            IntToDoubleFunction tie,
            double[] backup,
            int from,
            int to) {
        int changed = 0;
        double forgone = 0;
        for (int state = from; state < to; state++) {
            int before = policy[state];
            double lost = improve(state, values, known, policy, tie, backup);
            changed += policy[state] == before ? 0 : 1;
            forgone = lost > forgone ? lost : forgone;
        }
        return new Pass(changed, forgone);
    }

    /** Returns what the state passes up. */
    private double improve(
            int state,
            double[] values,
            double @Nullable [] known,
            int[] policy,
            IntToDoubleFunction tie,
            double[] backup) {
        int current = policy[state];
        double kept = current == NONE ? Double.NEGATIVE_INFINITY : q(current, values, known);
        int first = choices.firstPair[state];
        int end = choices.firstPair[state + 1];
        if (known != null && shortlist != null) {
            shortlist.narrow(state, kept);
            first = shortlist.first[state];
            end = shortlist.end[state];
        }
        // Starting from the current action, the test below nearly always fails, and so is well predicted.
        double best = kept;
        int bestPair = current;
        for (int pair = first; pair < end; pair++) {
            double q = q(pair, values, known);
            if (q > best) {
                best = q;
                bestPair = pair;
            }
        }
        if (bestPair == current) {
            backup[state] = current == NONE && choices.isTerminal(state) ? 0 : kept;
            return 0;
        }
        if (current != NONE && best - kept <= tie.applyAsDouble(state)) {
            backup[state] = kept;
            return best - kept;
        }
        backup[state] = best;
        policy[state] = bestPair;
        return 0;
    }

    private double q(int pair, double[] values, double @Nullable [] known) {
        return known == null
                ? problem.q(pair, values)
                : choices.reward[pair] + problem.discount() * known[choices.row[pair]];
    }
}
