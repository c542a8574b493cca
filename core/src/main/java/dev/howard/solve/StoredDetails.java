package dev.howard.solve;

import dev.howard.criteria.StochasticPolicy;
import dev.howard.criteria.Task;
import dev.howard.method.Evaluation;
import dev.howard.method.Method;
import dev.howard.model.Mdp;
import dev.howard.model.Objective.Criterion;
import dev.howard.run.Monitor;
import dev.howard.run.Run;
import dev.howard.sparse.Choices;
import dev.howard.sparse.SparseProblem;
import dev.howard.sparse.WorkerPool;
import dev.howard.store.IndexedMdp;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The details of a solution whose model is stored. */
final class StoredDetails<S, A> implements Details<A> {
    private final IndexedMdp<S, A> mdp;
    private final Task task;
    private final AnalysisSettings<S> analysisSettings;
    private final StochasticPolicy shares;
    private final double[] values;

    /** The values that the first move is judged by. */
    private final double[] next;

    private double @Nullable [] bias;

    StoredDetails(Session<S, A> session, StochasticPolicy shares, double[] values, double[] next) {
        this.mdp = session.mdp;
        this.task = session.task;
        this.analysisSettings = session.settings.analysisSettings();
        this.shares = shares;
        this.values = values;
        this.next = next;
    }

    @Override
    public @Nullable A action(int state) {
        int pair = shares.certainPair(state);
        return pair == Choices.NONE ? null : IndexedMdp.of(mdp).actionOfPair(pair);
    }

    @Override
    public Map<A, Double> shares(int state) {
        return Collections.unmodifiableMap(named(shares, mdp, task.choices, state));
    }

    /** The actions that a policy may take in a state, with their probabilities. */
    static <A> Map<A, Double> named(StochasticPolicy shares, Mdp<?, A> mdp, Choices choices, int state) {
        Map<A, Double> taken = new LinkedHashMap<>();
        for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
            if (shares.of(state, pair) > 0) {
                taken.put(IndexedMdp.of(mdp).actionOfPair(pair), shares.of(state, pair));
            }
        }
        return taken;
    }

    @Override
    public boolean mixes() {
        return !shares.isCertain();
    }

    @Override
    public Map<A, Double> actionValues(int state) {
        SparseProblem problem = task.problem();
        boolean average = task.objective.criterion() == Criterion.AVERAGE;
        Map<A, Double> found = new LinkedHashMap<>();
        for (int pair : task.choices.pairsOf(state)) {
            double q = average ? problem.q(pair, biases()) - values[state] : problem.q(pair, next);
            found.put(IndexedMdp.of(mdp).actionOfPair(pair), task.isOver(state) ? values[state] : q);
        }
        return found;
    }

    @Override
    public synchronized double[] biases() {
        if (bias == null) {
            analysisSettings.deadline().check();
            try (WorkerPool pool = new WorkerPool(analysisSettings.threads())) {
                Monitor monitor =
                        new Monitor(Long.MAX_VALUE, analysisSettings.deadline().nanosLeft(), round -> {});
                Run run = new Run(Method.AUTO, Evaluation.AUTO, 1, pool, monitor, false);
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
    public synchronized boolean knowsBiases() {
        return bias != null;
    }
}
