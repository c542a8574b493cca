package dev.howard.model;

import dev.howard.sparse.Choices;
import dev.howard.sparse.Rows;
import dev.howard.sparse.Window;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The pairs and transitions of a model, or of a block of it, in memory. */
final class Stored<A> {
    final List<A> actions;
    final int[] actionOfPair;
    final Choices choices;

    /** Where the exits lead, a row for each pair. A block keeps neither these nor the payouts. */
    final @Nullable Rows endings;

    final Payouts payouts;

    /** By pair, the {@linkplain dev.howard.sparse.ExpectedReward#plain plain} reward; null if none differs. */
    final double @Nullable [] plainRewards;

    /** The pairs of a block, and where it lies. */
    record Part<A>(Stored<A> stored, Window window) {
        Part(List<A> actions, int[] actionOfPair, Window window) {
            this(new Stored<>(actions, actionOfPair, window.choices, null, new Payouts(), null), window);
        }
    }

    Stored(
            List<A> actions,
            int[] actionOfPair,
            Choices choices,
            @Nullable Rows endings,
            Payouts payouts,
            double @Nullable [] plainRewards) {
        this.actions = actions;
        this.actionOfPair = actionOfPair;
        this.choices = choices;
        this.endings = endings;
        this.payouts = payouts;
        this.plainRewards = plainRewards;
    }

    Part<A> cut(int from, int to) {
        int[] taken = Arrays.copyOfRange(actionOfPair, choices.firstPair[from], choices.firstPair[to]);
        return new Part<>(actions, taken, Window.cut(choices, from, to));
    }

    <B> Stored<B> renamed(Function<? super A, ? extends B> name) {
        Numbering<B> names = new Numbering<>();
        for (int action = 0; action < actions.size(); action++) {
            B written = name.apply(actions.get(action));
            if (names.add(written) != action) {
                throw new ModelException(
                        "two actions are both written '" + written + "'; give them names that tell them apart");
            }
        }
        return new Stored<>(names.list(), actionOfPair, choices, endings, payouts, plainRewards);
    }

    /** In a block, the terminal outcomes of a pair count as one. */
    long transitions() {
        long count = 0;
        for (int pair = 0; pair < choices.pairs(); pair++) {
            count += choices.rows.length(choices.row[pair]);
            double exit = endings == null ? choices.exit(pair) : endings.exit(pair);
            count += (endings == null ? 0 : endings.length(pair)) + (exit > 0 ? 1 : 0);
        }
        return count;
    }
}
