package dev.howard.session;

import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.solve.Estimate;
import dev.howard.solve.Solution;
import java.util.List;
import java.util.function.IntUnaryOperator;

/** Means over the states that a process starts in, each as likely as the next. */
public final class StartValues {
    private StartValues() {}

    /** The given starts, or else the model's own, or else all states. */
    public static <S> List<S> starts(Mdp<S, ?> mdp, List<S> given) {
        List<S> starts = given.isEmpty() ? mdp.starts() : given;
        return starts.isEmpty() ? mdp.states() : starts;
    }

    public static <S> int[] numbers(Mdp<S, ?> mdp, List<S> starts) {
        ModelException.require(!starts.isEmpty(), "name at least one state to start from");
        return starts.stream().mapToInt(mdp::indexOf).toArray();
    }

    public static Estimate mean(Solution<?, ?> solution, int[] starts) {
        return mean(solution, starts.length, k -> starts[k]);
    }

    public static Estimate mean(Solution<?, ?> solution, int count, IntUnaryOperator state) {
        var entries = solution.entries();
        return Estimate.mean(count, k -> {
            Solution.Entry<?, ?> entry = entries.get(state.applyAsInt(k));
            return new Estimate(entry.value(), entry.lower(), entry.upper());
        });
    }
}
