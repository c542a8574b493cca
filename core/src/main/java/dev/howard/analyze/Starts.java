package dev.howard.analyze;

import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.solve.Solution;
import java.util.List;
import java.util.function.IntUnaryOperator;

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

    /** The value from the start: the mean over the {@linkplain #marked marked} states, or else over all. */
    public static <S> Estimate value(Solution<S, ?> solution) {
        List<S> marked = marked(solution.mdp());
        return marked.isEmpty() ? mean(solution, solution.entries().size(), k -> k) : value(solution, marked);
    }

    /** The mean value of some states. The bounds hold all that those of the solution hold. */
    public static <S> Estimate value(Solution<S, ?> solution, List<S> starts) {
        int[] numbers = numbers(solution.mdp(), starts);
        return mean(solution, numbers.length, k -> numbers[k]);
    }

    static Estimate mean(Solution<?, ?> solution, int count, IntUnaryOperator state) {
        var entries = solution.entries();
        return Estimate.mean(count, k -> {
            Solution.Entry<?, ?> entry = entries.get(state.applyAsInt(k));
            return new Estimate(entry.value(), entry.lower(), entry.upper());
        });
    }

    static <S> int[] numbers(Mdp<S, ?> mdp, List<S> starts) {
        ModelException.require(!starts.isEmpty(), "name at least one state to start from");
        return starts.stream().mapToInt(mdp::indexOf).toArray();
    }
}
