package dev.howard.session;

import dev.howard.certify.BoundedValues;
import dev.howard.criteria.StochasticPolicy;
import dev.howard.criteria.Task;
import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.method.Round;
import dev.howard.method.Status;
import dev.howard.model.Objective.Criterion;
import dev.howard.run.Monitor;
import dev.howard.run.Run;
import dev.howard.solve.Stopped;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.WorkerPool;
import dev.howard.store.IndexedMdp;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The solution of a stored model.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class StoredSolution<S, A> extends NumberedSolution<S, A> {
    private final Task task;
    private final StochasticPolicy shares;

    /** The values that the first move is judged by. */
    private final double[] next;

    private double @Nullable [] bias;

    /** The answer is in the units of the session's task. */
    public StoredSolution(
            Session<S, A> session,
            Status status,
            List<Round> rounds,
            StochasticPolicy shares,
            BoundedValues answer,
            double[] next) {
        super(session.mdp, session.task.objective, session.task.factor, status, rounds, answer, session.settings);
        this.task = session.task;
        this.shares = shares;
        this.next = next;
    }

    @Override
    public StoredAnswer stored() {
        return new StoredAnswer(task, shares, answer);
    }

    @Override
    @Nullable
    A actionOf(int state) {
        int pair = shares.certainPair(state);
        return pair == Choices.NONE ? null : mdp.actionOfPair(pair);
    }

    @Override
    public int[] actionNumbers() {
        int[] numbers = new int[states];
        for (int state = 0; state < states; state++) {
            int pair = shares.certainPair(state);
            numbers[state] = pair == Choices.NONE ? NO_ACTION : mdp.actionIndexOfPair(pair);
        }
        return numbers;
    }

    @Override
    Map<A, Double> sharesOf(int state) {
        return shares.named(mdp, state);
    }

    @Override
    StochasticPolicy startPolicy(IndexedMdp<S, A> other, Task otherTask) {
        return mdp.hasPairsOf(other) ? shares.on(otherTask.choices) : super.startPolicy(other, otherTask);
    }

    @Override
    public boolean mixes() {
        return !shares.isCertain();
    }

    @Override
    Map<A, Double> actionValuesOf(int state) {
        SparseProblem problem = task.problem();
        boolean average = task.objective.criterion() == Criterion.AVERAGE;
        Map<A, Double> found = new LinkedHashMap<>();
        for (int pair : task.choices.pairsOf(state)) {
            double q = average ? problem.q(pair, biases()) - answer.value[state] : problem.q(pair, next);
            found.put(IndexedMdp.of(mdp).actionOfPair(pair), task.isOver(state) ? answer.value[state] : q);
        }
        return found;
    }

    @Override
    public synchronized double[] biases() {
        if (bias == null) {
            deadline().check();
            try (WorkerPool pool = new WorkerPool(threads())) {
                Monitor monitor = new Monitor(Long.MAX_VALUE, deadline().left().toNanos(), round -> {});
                Run run = new Run(Method.AUTO, Evaluation.AUTO, 1, pool, monitor, /* reported= */ false);
                double[] found = task.with(shares.chain()).bias(run);
                if (run.mustStop()) {
                    throw new Stopped(monitor.shortfall());
                }
                bias = found;
            }
        }
        return bias;
    }

    @Override
    public synchronized boolean knowsBias() {
        return bias != null;
    }
}
