package dev.howard.criteria;

import dev.howard.certify.BoundedValues;
import dev.howard.certify.Side;
import dev.howard.graph.Flags;
import dev.howard.graph.Ranks;
import dev.howard.graph.Reachability;
import dev.howard.model.Objective.Criterion;
import dev.howard.sparse.Choices;

/**
 * The ranks that a certificate of an undiscounted answer has beside its values, which say nothing of a process that goes on
 * for ever. They are for all pairs on the upper side, and for the policy's on the lower. An array is empty if none is needed.
 */
public record Witnesses(Task task, BoundedValues answer, Reachability paths) {

    /** {@code poll} may end the work by throwing. */
    public Witnesses(Task task, BoundedValues answer, Runnable poll) {
        this(task, answer, new Reachability(task.choices(), poll));
    }

    /** The ranks that show where gains are earned: in all states under the average criterion, or else in the infinite ones. */
    public int[] levels(Side side) {
        if (task.isAverage() && answer.witness == null) {
            // The gain was proven for the whole model at once.
            return new int[0];
        }
        double[] bound = side == Side.UPPER ? answer.upper : answer.lower;
        boolean[] ranked = task.isAverage()
                ? Flags.all(bound.length)
                : Flags.where(bound.length, state -> side.sign() * bound[state] == Double.NEGATIVE_INFINITY);
        return Flags.first(ranked) < 0
                ? new int[0]
                : Ranks.of(paths, Flags.both(pairs(side), paths.pairsOf(ranked)), ranked);
    }

    /**
     * The ranks of the pairs that a backup may leave exactly as they are, which are those that earn nothing or lie on a fair
     * cycle. Where missing the target would break the bound, they are those of all pairs.
     */
    public int[] distances(Side side) {
        Choices choices = task.choices();
        boolean untilTarget = task.objective().criterion() == Criterion.TOTAL
                && task.objective().target().isPresent();
        double missing = untilTarget ? side.sign() * task.factor() : 0;
        if (task.isAverage() || missing < 0) {
            return new int[0];
        }
        boolean[] pairs = pairs(side);
        boolean[] cancelling = answer.cancelling;
        for (int pair = 0; pair < pairs.length && missing == 0; pair++) {
            pairs[pair] &= choices.reward[pair] == 0 || (cancelling != null && cancelling[pair]);
        }
        return Ranks.of(paths, pairs, Flags.all(choices.states));
    }

    private boolean[] pairs(Side side) {
        return Flags.where(task.choices().pairs(), pair -> {
            int state = paths.stateOf(pair);
            return !task.isOver(state) && (side == Side.UPPER || answer.policy[state] == pair);
        });
    }
}
