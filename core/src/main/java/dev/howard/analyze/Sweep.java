package dev.howard.analyze;

import dev.howard.method.Status;
import dev.howard.solve.Solution;
import dev.howard.solve.Solver;
import dev.howard.solve.Stopped;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Solves one variant of a model after another, each from the answer before, and says where the policy changes. It holds
 * only the last answer, and is not safe for several threads at once.
 *
 * <pre>{@code
 * Sweep<S, A> sweep = new Sweep<>();
 * for (double discount : List.of(0.8, 0.9, 0.99)) {
 *     System.out.println(sweep.next(Solver.of(mdp, Objective.discounted(discount))).switches());
 * }
 * }</pre>
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Sweep<S, A> {
    private @Nullable Explanation<S, A> last;

    /**
     * A state of both variants that acts otherwise now. A move between actions that tie in both does not count. Where a
     * solve was cut short, a move counts only if the bounds prove it. With soft choices, the actions are the likeliest.
     */
    public record Switch<S, A>(S state, A from, A to) {}

    /**
     * The answer for one variant. The first has no switches.
     *
     * @param status the solution's, unless the search for switches was stopped
     */
    public record Point<S, A>(Solution<S, A> solution, List<Switch<S, A>> switches, Status status) {}

    /** Starts a sweep. */
    public Sweep() {}

    /** Solves the next variant, whose states and actions may differ. Either all variants have a horizon, or none. */
    public Point<S, A> next(Solver<S, A> solver) {
        Explanation<S, A> old = last;
        Solution<S, A> now = old == null || old.solution.objective().horizon().isPresent()
                ? solver.solve()
                : solver.startFrom(old.solution).solve();
        try {
            now.deadline().check();
            Explanation<S, A> reasons = Explanation.of(now);
            List<Switch<S, A>> switches = old == null ? List.of() : switches(old, reasons);
            last = reasons;
            return new Point<>(now, switches, now.status());
        } catch (Stopped stopped) {
            return new Point<>(now, List.of(), stopped.status());
        }
    }

    private List<Switch<S, A>> switches(Explanation<S, A> old, Explanation<S, A> reasons) {
        Solution<S, A> before = old.solution;
        Solution<S, A> now = reasons.solution;
        boolean complete = !before.status().isCutShort() && !now.status().isCutShort();
        List<Switch<S, A>> switches = new ArrayList<>();
        for (Solution.Entry<S, A> entry : now.entries()) {
            S state = entry.state();
            A from = before.mdp().states().contains(state) ? usualAction(before, state) : null;
            A to = usualAction(now, state);
            if (from != null && to != null && !from.equals(to)) {
                boolean tie = complete
                        ? ties(old, state, to) && ties(reasons, state, from)
                        : ties(old, state, to) || ties(reasons, state, from);
                if (!tie) {
                    switches.add(new Switch<>(state, from, to));
                }
            }
        }
        return List.copyOf(switches);
    }

    private @Nullable A usualAction(Solution<S, A> solution, S state) {
        return solution.mixes() ? solution.likeliestAction(state) : solution.action(state);
    }

    private boolean ties(Explanation<S, A> explanation, S state, A action) {
        return explanation.options(state).stream()
                .anyMatch(option -> option.tied() && option.action().equals(action));
    }
}
