package dev.howard.analyze;

import static dev.howard.sparse.Choices.NONE;

import dev.howard.graph.EndComponents;
import dev.howard.graph.Flags;
import dev.howard.graph.Graph;
import dev.howard.graph.Reachability;
import dev.howard.session.NumberedSolution;
import dev.howard.session.StoredAnswer;
import dev.howard.solve.Deadline;
import dev.howard.solve.Solution;
import dev.howard.sparse.Choices;
import java.util.Arrays;

/** The Markov chain of a solution's policy, looked at forwards: where probability goes. */
final class ForwardChain {
    final Deadline deadline;

    /** Those of the model, and then its end states. */
    final int states;

    /** By state, whether the process is over there. */
    final boolean[] over;

    /** By state, the number of its recurrent class, or {@link Choices#NONE} if it is left for good sooner or later. */
    final int[] recurrentClass;

    /** One pair in each state where the process goes on. */
    final Choices chain;

    /** Throws {@link dev.howard.solve.Stopped} at the solution's deadline. */
    ForwardChain(Solution<?, ?> solution) {
        deadline = solution.deadline();
        deadline.check();
        StoredAnswer stored = NumberedSolution.of(solution).stored();
        Choices all = stored.policy().chain();
        states = all.states;
        over = Flags.where(states, stored.task()::isOver);
        int[] goingOn = new int[states];
        Arrays.setAll(goingOn, state -> over[state] ? NONE : all.firstPair[state]);
        chain = all.following(goingOn);
        recurrentClass = EndComponents.of(new Reachability(chain, deadline::check), Flags.all(chain.pairs())).of;
    }

    boolean isRecurrent(int state) {
        return recurrentClass[state] != NONE;
    }

    /** The first of a state's entries in the chain's rows. */
    int begin(int state) {
        return over[state] ? 0 : chain.begin(chain.firstPair[state]);
    }

    /** The entry after its last. */
    int end(int state) {
        return over[state] ? 0 : chain.end(chain.firstPair[state]);
    }

    /** Where some probability is one step later. */
    double[] step(double[] mass) {
        deadline.check();
        double[] next = new double[states];
        for (int state = 0; state < states; state++) {
            for (int k = begin(state), end = end(state); k < end; k++) {
                next[chain.rows.column[k]] += mass[state] * chain.rows.probability[k];
            }
        }
        return next;
    }

    /** By state, whether any of some probability can get there, however little. */
    boolean[] reached(double[] mass) {
        return Graph.of(chain, Flags.all(chain.pairs())).reachableFrom(Flags.where(states, state -> mass[state] > 0));
    }
}
