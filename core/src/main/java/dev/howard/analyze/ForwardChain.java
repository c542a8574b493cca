package dev.howard.analyze;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.criteria.Task;
import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.graph.StrongComponents;
import dev.howard.model.Mdp;
import dev.howard.solve.Deadline;
import dev.howard.solve.Solution;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Rows;
import dev.howard.sparse.RowsBuilder;
import dev.howard.sparse.Vectors;
import dev.howard.store.IndexedMdp;
import java.util.Arrays;

/** The Markov chain of a solution's policy, looked at forwards: where probability goes. */
final class ForwardChain {
    private static final int STATES_BETWEEN_CHECKS = 4096;

    final int states;
    final Deadline deadline;

    /** A row for each state. Where the process is over, it is empty. */
    final Rows rows;

    /** By state, the chance that the process ends. */
    final double[] ending;

    final boolean[] over;

    /** By state, the number of its recurrent class, or {@link Choices#NONE} if it is left for good sooner or later. */
    final int[] recurrentClass;

    /** Throws {@link dev.howard.solve.Stopped} at the solution's deadline. */
    <S, A> ForwardChain(Solution<S, A> solution) {
        Mdp<S, A> mdp = solution.mdp();
        deadline = solution.deadline();
        deadline.check();
        states = mdp.states().size();
        over = Flags.where(states, Task.of(mdp, solution.objective())::isOver);
        ending = new double[states];
        RowsBuilder builder = new RowsBuilder(states, states);
        for (int state = 0; state < states; state++) {
            if (state % STATES_BETWEEN_CHECKS == 0) {
                deadline.check();
            }
            int from = state;
            S label = mdp.states().get(state);
            if (over[state]) {
                ending[state] = 1;
            } else {
                solution.shares(label)
                        .forEach((action, share) -> add(
                                builder,
                                IndexedMdp.of(mdp).choices(),
                                from,
                                IndexedMdp.of(mdp).pairOf(from, action),
                                share));
            }
            builder.finish();
        }
        rows = builder.build();
        recurrentClass = recurrentClasses();
    }

    boolean isRecurrent(int state) {
        return recurrentClass[state] != NONE;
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
        boolean[] reached = Flags.where(states, state -> mass[state] > 0);
        int[] queue = new int[states];
        for (int head = 0, tail = Flags.list(reached, queue); head < tail; head++) {
            for (int k = rows.start[queue[head]]; k < rows.start[queue[head] + 1]; k++) {
                if (!reached[rows.column[k]]) {
                    reached[rows.column[k]] = true;
                    queue[tail++] = rows.column[k];
                }
            }
        }
        return reached;
    }

    private void add(RowsBuilder builder, Choices choices, int state, int pair, double share) {
        for (int k = choices.begin(pair); k < choices.end(pair); k++) {
            double chance = Vectors.product(share, choices.rows.probability[k]);
            if (choices.rows.column[k] < states) {
                builder.add(choices.rows.column[k], chance);
            } else {
                ending[state] += chance;
            }
        }
    }

    private int[] recurrentClasses() {
        StrongComponents components = StrongComponents.of(new Graph(rows.start, rows.column));
        int[] of = components.of;
        boolean[] leaks = new boolean[components.count];
        for (int state = 0; state < states; state++) {
            leaks[of[state]] |= ending[state] > 0;
            for (int k = rows.start[state]; k < rows.start[state + 1]; k++) {
                leaks[of[state]] |= of[rows.column[k]] != of[state];
            }
        }
        Arrays.setAll(of, state -> leaks[of[state]] ? NONE : of[state]);
        return of;
    }
}
