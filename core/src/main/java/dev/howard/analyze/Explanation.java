package dev.howard.analyze;

import dev.howard.certify.OutwardRounding;
import dev.howard.criteria.Task;
import dev.howard.criteria.Ties;
import dev.howard.model.Form;
import dev.howard.model.Mdp;
import dev.howard.model.Payout;
import dev.howard.session.NumberedSolution;
import dev.howard.session.StoredSolution;
import dev.howard.solve.Solution;
import dev.howard.solve.Solution.Bounds;
import dev.howard.sparse.Range;
import dev.howard.store.IndexedMdp;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * Why a solution acts as it does: what each action is worth, and what it gives up. Safe for several threads.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class Explanation<S, A> {
    final Solution<S, A> solution;
    private final IndexedMdp<S, A> mdp;
    private final Task task;
    private final StoredSolution<S, A> stored;

    /** By pair, whether no other is proven better. */
    private final boolean[] tied;

    /** By pair, whether it keeps the state's long-run reward. All do, but under the average criterion. */
    private final boolean[] keepsGain;

    /** By pair, bounds on its value, in the task's units. It is made when they are first asked for. */
    private @Nullable IntFunction<Range> actionBounds;

    /**
     * An action, taken once, with the solution's policy after it.
     *
     * @param value its {@linkplain Solution#actionValues action value}
     * @param regret how much worse that is than the best one: 0 or more, also for costs. Under the average criterion it is
     *     infinite for an action that lowers the long-run reward. It is NaN if the solution was cut short
     * @param tied whether the bounds leave open that it is the best
     * @param share the probability with which the solution's policy takes it
     */
    public record Option<A>(A action, double value, double regret, boolean tied, double share) {
        /** Whether the policy takes it, alone or in a mixture. */
        public boolean chosen() {
            return share > 0;
        }
    }

    private Explanation(Solution<S, A> solution) {
        this.solution = solution;
        stored = NumberedSolution.of(solution).stored();
        mdp = stored.played;
        task = stored.task;
        tied = Ties.best(task, stored.answer);
        keepsGain = tied.clone();
        if (!task.isAverage()) {
            Arrays.fill(keepsGain, true);
        } else if (!solution.status().isCutShort()) {
            Ties.narrow(tied, task, stored.biases());
        }
    }

    /**
     * Explains a solved or an evaluated policy. It costs two passes over the model, and under the average criterion the
     * {@linkplain Solution#bias bias}.
     */
    public static <S, A> Explanation<S, A> of(Solution<S, A> solution) {
        return new Explanation<>(solution);
    }

    /** The actions of a state, the least regret first; none where the process is over. */
    public List<Option<A>> options(S state) {
        int index = mdp.indexOf(state);
        if (task.isOver(index)) {
            return List.of();
        }
        // They are in the order of the pairs.
        List<Double> values = List.copyOf(solution.actionValues(state).values());
        int[] pairs = task.choices().pairsOf(index);
        double sign = Math.signum(task.factor());
        double best = Arrays.stream(pairs)
                .filter(pair -> keepsGain[pair])
                .mapToDouble(pair -> sign * values.get(pair - pairs[0]))
                .filter(value -> !Double.isNaN(value))
                .max()
                .orElse(Double.NaN);
        Solution.Entry<S, A> entry = solution.entries().get(index);
        // The bounds of a finite horizon are on its first step alone, and as wide as the rounding of all steps.
        boolean byRounding = solution.objective().horizon().isPresent();
        return Arrays.stream(pairs)
                .mapToObj(pair -> {
                    double value = values.get(pair - pairs[0]);
                    double regret = keepsGain[pair] && !Double.isNaN(value)
                            ? minus(best, sign * value)
                            : Double.POSITIVE_INFINITY;
                    boolean ties = byRounding ? regret <= entry.upper() - entry.lower() : tied[pair];
                    return new Option<>(mdp.actionOfPair(pair), value, regret, ties, stored.shares.of(index, pair));
                })
                .sorted(Comparator.<Option<A>>comparingDouble(Option::regret)
                        .thenComparingDouble(option -> -option.share()))
                .map(option -> !solution.status().isCutShort()
                        ? option
                        : new Option<>(option.action, option.value, Double.NaN, option.tied, option.share))
                .toList();
    }

    /** Proven bounds on the value of an action. There are none with a horizon or intervals, or under the average criterion. */
    public Bounds bounds(S state, A action) {
        int pair = mdp.pairOf(mdp.indexOf(state), action);
        boolean known = task.objective().horizon().isEmpty() && !task.isAverage() && mdp.form() != Form.INTERVALS;
        Range found = known ? actionBounds().apply(pair) : Range.ALL;
        double one = found.low() / task.factor() + 0.0;
        double other = found.high() / task.factor() + 0.0;
        return Double.isNaN(one) || Double.isNaN(other)
                ? new Bounds(Double.NEGATIVE_INFINITY, Double.POSITIVE_INFINITY)
                : new Bounds(Math.min(one, other), Math.max(one, other));
    }

    private synchronized IntFunction<Range> actionBounds() {
        if (actionBounds == null) {
            IntToDoubleFunction least = OutwardRounding.down(task.problem()).actionValues(stored.answer.lower);
            IntToDoubleFunction most = OutwardRounding.up(task.problem()).actionValues(stored.answer.upper);
            actionBounds = pair -> new Range(least.applyAsDouble(pair), most.applyAsDouble(pair));
        }
        return actionBounds;
    }

    /** The outcomes of an action, the likeliest first. Their rewards are NaN unless the model {@linkplain Mdp#keepsPayouts keeps them}. */
    public List<Payout<S>> outcomes(S state, A action) {
        return mdp.payouts(state, action).stream()
                .map(payout -> mdp.keepsPayouts() ? payout : new Payout<>(payout.outcome(), Double.NaN))
                .sorted(Comparator.comparingDouble(payout -> -payout.outcome().probability()))
                .toList();
    }

    /** The difference of two values. Equal infinities do not differ. */
    static double minus(double one, double other) {
        return one == other ? 0 : one - other;
    }
}
