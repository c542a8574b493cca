package dev.howard.analyze;

import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.session.Occupancy;
import dev.howard.session.StartValues;
import dev.howard.solve.Solution;
import java.util.List;

/**
 * Where the process spends its time under a policy, which may have any number of recurrent classes and any periods. The
 * figures satisfy their equations to a millionth of the probability or better, but have no proven bounds; where doubles
 * cannot do that, a method throws {@link ModelException}. Each kind is computed for all states when it is first asked for.
 * The solver's deadline, or an interrupt, ends any of this with {@link dev.howard.solve.Stopped}.
 *
 * @param <S> the type of states
 */
public final class Visits<S> {
    private final Mdp<S, ?> mdp;
    private final Occupancy occupancy;

    private Visits(Solution<S, ?> solution, List<S> starts) {
        mdp = solution.mdp();
        occupancy = new Occupancy(solution, StartValues.numbers(mdp, starts));
    }

    /** The visits under a solution's policy, from some {@linkplain Starts starts}. With a horizon, it repeats its first move. */
    public static <S> Visits<S> of(Solution<S, ?> solution, List<S> starts) {
        return new Visits<>(solution, starts);
    }

    /**
     * The expected number of steps in a state, weighed as the objective weighs rewards: discounted, and within the horizon.
     * With neither, it is infinite in a recurrent state that can be reached. A state in which the process is over counts
     * once, and the next state of a terminal transition does not count.
     */
    public double expected(S state) {
        return occupancy.expected()[mdp.indexOf(state)];
    }

    /**
     * The share of all time that is spent in a state, whatever the discount and the horizon. The process stays in a state
     * in which it is over. The shares sum to 1, less the chance of a terminal transition.
     */
    public double longRun(S state) {
        return occupancy.longRun()[mdp.indexOf(state)];
    }
}
