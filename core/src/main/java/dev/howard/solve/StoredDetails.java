package dev.howard.solve;

import dev.howard.criteria.Task;
import dev.howard.iterate.Run;
import dev.howard.kernel.Choices;
import dev.howard.kernel.Problem;
import dev.howard.kernel.Team;
import dev.howard.model.Mdp;
import dev.howard.model.Objective.Criterion;
import dev.howard.model.Policy;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The details of a solution whose model is stored. */
final class StoredDetails<S, A> implements Details<S, A> {
    private final Mdp<S, A> mdp;
    private final Task task;
    private final int threads;
    private final Shares shares;
    private final double[] values;

    /** The values that the first move is judged by. */
    private final double[] next;

    private double @Nullable [] bias;

    StoredDetails(Session<S, A> session, Shares shares, double[] values, double[] next) {
        this.mdp = session.mdp;
        this.task = session.task;
        this.threads = session.settings.threads;
        this.shares = shares;
        this.values = values;
        this.next = next;
    }

    @Override
    public @Nullable A action(int state) {
        int pair = shares.likeliest[state];
        return pair == Choices.NONE ? null : mdp.actionOfPair(pair);
    }

    @Override
    public Policy<S, A> policy() {
        return (state, available) -> {
            int index = mdp.indexOf(state);
            Map<A, Double> taken = new LinkedHashMap<>();
            for (int pair : task.choices.pairsOf(index)) {
                if (shares.of(index, pair) > 0) {
                    taken.put(mdp.actionOfPair(pair), shares.of(index, pair));
                }
            }
            return taken;
        };
    }

    @Override
    public Map<A, Double> actionValues(int state) {
        Problem problem = task.problem();
        boolean average = task.objective.criterion() == Criterion.AVERAGE;
        Map<A, Double> found = new LinkedHashMap<>();
        for (int pair : task.choices.pairsOf(state)) {
            double q = average ? problem.q(pair, biases()) - values[state] : problem.q(pair, next);
            found.put(mdp.actionOfPair(pair), task.isOver(state) ? values[state] : q);
        }
        return found;
    }

    @Override
    public synchronized double[] biases() {
        if (bias == null) {
            try (Team team = new Team(threads)) {
                bias = task.with(shares.chain()).bias(Run.unlimited(team));
            }
        }
        return bias;
    }
}
