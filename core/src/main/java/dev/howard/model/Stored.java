package dev.howard.model;

import dev.howard.sparse.Choices;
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

    /** By {@linkplain dev.howard.sparse.Endings end state}, the state of the whole model that it stands for. */
    final int[] entered;

    /** A block keeps none. */
    final Payouts payouts;

    /** By pair, the {@linkplain dev.howard.sparse.ExpectedReward#plain plain} reward; null if none differs. */
    final double @Nullable [] plainRewards;

    /** The pairs of a block, and where it lies. */
    record Part<A>(Stored<A> stored, Window window) {
        Part(List<A> actions, int[] actionOfPair, Window window) {
            this(new Stored<>(actions, actionOfPair, window.choices, window.entered, new Payouts(), null), window);
        }
    }

    Stored(
            List<A> actions,
            int[] actionOfPair,
            Choices choices,
            int[] entered,
            Payouts payouts,
            double @Nullable [] plainRewards) {
        this.actions = actions;
        this.actionOfPair = actionOfPair;
        this.choices = choices;
        this.entered = entered;
        this.payouts = payouts;
        this.plainRewards = plainRewards;
    }

    Part<A> cut(int from, int to) {
        int[] taken = Arrays.copyOfRange(actionOfPair, choices.firstPair[from], choices.firstPair[to]);
        return new Part<>(actions, taken, Window.cut(choices, entered, from, to));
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
        return new Stored<>(names.list(), actionOfPair, choices, entered, payouts, plainRewards);
    }

    long transitions() {
        return Arrays.stream(choices.row, 0, choices.pairs())
                .mapToLong(choices.rows::length)
                .sum();
    }
}
