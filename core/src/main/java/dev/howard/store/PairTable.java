package dev.howard.store;

import dev.howard.model.ModelException;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Window;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The pairs and transitions of a model, or of a block of it, in memory. */
public final class PairTable<A> {
    final List<A> actions;
    public final int[] actionOfPair;
    public final Choices choices;

    /** By {@linkplain dev.howard.sparse.Endings end state}, the state of the whole model that it stands for. */
    public final int[] entered;

    /** A block keeps none. */
    final OutcomeRewards payouts;

    /** By pair, the {@linkplain dev.howard.sparse.ExpectedReward#plain plain} reward; null if none differs. */
    final double @Nullable [] plainRewards;

    /** The pairs of a block, and where it lies. */
    public record Part<A>(PairTable<A> stored, Window window) {
        Part(List<A> actions, int[] actionOfPair, Window window) {
            this(
                    new PairTable<>(actions, actionOfPair, window.choices, window.entered, new OutcomeRewards(), null),
                    window);
        }
    }

    PairTable(
            List<A> actions,
            int[] actionOfPair,
            Choices choices,
            int[] entered,
            OutcomeRewards payouts,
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

    <B> PairTable<B> renamed(Function<? super A, ? extends B> name) {
        Numbering<B> names = new Numbering<>();
        for (int action = 0; action < actions.size(); action++) {
            B written = name.apply(actions.get(action));
            if (names.add(written) != action) {
                throw new ModelException(
                        "two actions are both written '" + written + "'; give them names that tell them apart");
            }
        }
        return new PairTable<>(names.list(), actionOfPair, choices, entered, payouts, plainRewards);
    }

    long transitions() {
        return Arrays.stream(choices.row, 0, choices.pairs())
                .mapToLong(choices.rows::length)
                .sum();
    }
}
