package dev.howard.analyze;

import dev.howard.model.Mdp;
import dev.howard.session.NumberedSolution;
import dev.howard.session.StartValues;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import java.util.List;

/** Where the process starts. Analyses take a list of states, each as likely as the next; repeat one to give it weight. */
public final class Starts {
    private Starts() {}

    /** The states that the model {@linkplain Mdp#START marks}, if any. */
    public static <S> List<S> marked(Mdp<S, ?> mdp) {
        return mdp.starts();
    }

    /** The {@linkplain #marked marked} states, or else all; terminal ones only if there is no other. */
    public static <S> List<S> of(Mdp<S, ?> mdp) {
        List<S> marked = marked(mdp);
        List<S> all = marked.isEmpty() ? mdp.states() : marked;
        List<S> live = all.stream().filter(state -> !mdp.isTerminal(state)).toList();
        return live.isEmpty() ? all : live;
    }

    /**
     * The value from the start: the mean over the {@linkplain #marked marked} states, or else over all. After a solve within limits
     * it is from their start, and the bounds hold their optimum too.
     */
    public static <S> Estimate value(Solution<S, ?> solution) {
        NumberedSolution.Optimum<S> optimum = NumberedSolution.of(solution).optimum;
        if (optimum != null) {
            return optimum.value();
        }
        List<S> marked = marked(solution.mdp());
        return marked.isEmpty()
                ? StartValues.mean(solution, solution.entries().size(), k -> k)
                : value(solution, marked);
    }

    /** The mean value of some states. The bounds hold all that those of the solution hold, and the optimum of limits from there. */
    public static <S> Estimate value(Solution<S, ?> solution, List<S> starts) {
        NumberedSolution.Optimum<S> optimum = NumberedSolution.of(solution).optimum;
        if (optimum != null && optimum.starts().equals(starts)) {
            return optimum.value();
        }
        return StartValues.mean(solution, StartValues.numbers(solution.mdp(), starts));
    }
}
