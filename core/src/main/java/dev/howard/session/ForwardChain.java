package dev.howard.session;

import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.graph.Reachability;
import dev.howard.model.Form;
import dev.howard.solve.Deadline;
import dev.howard.solve.Solution;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Rows;
import dev.howard.sparse.RowsBuilder;
import dev.howard.store.StochasticPolicy;

/** The Markov chain of a solution's policy, looked at forwards: where probability goes. */
public final class ForwardChain {
    public final Deadline deadline;

    /** Those of the model, and then its end states. */
    final int states;

    /** By state, whether the process is over there. */
    public final boolean[] over;

    /** The recurrent classes. A state in none is left for good sooner or later. */
    final EndComponents classes;

    /** A row for each state, copied so that a step reads them in order. Where the process is over, it is empty. */
    final Rows rows;

    /** Throws {@link dev.howard.solve.Stopped} at the solution's deadline. */
    public ForwardChain(Solution<?, ?> solution) {
        StoredSolution<?, ?> stored = NumberedSolution.of(solution).stored();
        Form form = stored.mdp.form();
        this(
                stored,
                form == Form.PLAIN || form == Form.INTERVALS ? stored.shares : stored.shares.on(stored.mdp.choices()));
    }

    /** The chain of a policy on the solution's model, or on its reduction. */
    ForwardChain(StoredSolution<?, ?> solution, StochasticPolicy policy) {
        deadline = solution.deadline();
        deadline.check();
        Choices chain = policy.chain();
        states = chain.states;
        over = Flags.where(states, solution.task::isOver);
        RowsBuilder builder = new RowsBuilder(states, states);
        for (int state = 0; state < states; state++) {
            if (!over[state]) {
                builder.add(chain.rows, chain.row[chain.firstPair[state]]);
            }
            builder.finish();
        }
        rows = builder.build();
        // The recurrent classes of a chain are its end components.
        Reachability paths = new Reachability(chain, deadline::check);
        boolean[] taken = Flags.where(chain.pairs(), pair -> !over[paths.stateOf(pair)]);
        classes = EndComponents.of(paths, taken);
    }

    public boolean isRecurrent(int state) {
        return classes.contains(state);
    }

    /** Where some probability is one step later. */
    double[] step(double[] mass) {
        deadline.check();
        double[] next = new double[states];
        for (int state = 0; state < states; state++) {
            for (int k = rows.start[state]; k < rows.start[state + 1]; k++) {
                next[rows.column[k]] += mass[state] * rows.probability[k];
            }
        }
        return next;
    }

    /** By state, whether any of some probability can get there, however little. */
    boolean[] reached(double[] mass) {
        return new Graph(rows.start, rows.column).reachableFrom(Flags.where(states, state -> mass[state] > 0));
    }
}
