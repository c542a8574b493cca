package dev.howard.store;

import static dev.howard.model.ModelException.require;

import dev.howard.model.ModelException;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.Window;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.ToDoubleBiFunction;
import org.jspecify.annotations.Nullable;

/**
 * The pairs and transitions of a model, or of a block of it, in memory.
 *
 * @param entered by {@linkplain dev.howard.sparse.Endings end state}, the state of the whole model that it stands for
 * @param payouts none for a block
 * @param plainRewards by pair, the {@linkplain dev.howard.sparse.ExpectedReward#plain plain} reward; null if none differs
 * @param window where a block lies; null for a whole model
 * @param branches null if the model is plain
 * @param steps by step, the table of a model that changes with the step, and is otherwise the first of these; empty for any other
 * @param <A> the type of actions
 */
@SuppressWarnings("ArrayRecordComponent") // The arrays are shared, and nobody writes to them.
public record PairTable<A>(
        List<A> actions,
        int[] actionOfPair,
        Choices choices,
        int[] entered,
        OutcomeRewards payouts,
        double @Nullable [] plainRewards,
        @Nullable Window window,
        @Nullable Branches branches,
        List<PairTable<A>> steps) {
    /** Of a plain model without steps. */
    PairTable(
            List<A> actions,
            int[] actionOfPair,
            Choices choices,
            int[] entered,
            OutcomeRewards payouts,
            double @Nullable [] plainRewards,
            @Nullable Window window) {
        this(actions, actionOfPair, choices, entered, payouts, plainRewards, window, /* branches= */ null, List.of());
    }

    /** The same, with expected rewards alone. */
    PairTable(List<A> actions, int[] actionOfPair, Choices choices, int[] entered, @Nullable Window window) {
        this(actions, actionOfPair, choices, entered, new OutcomeRewards(), /* plainRewards= */ null, window);
    }

    static <A> PairTable<A> ofBlock(List<A> actions, int[] actionOfPair, Window window) {
        return new PairTable<>(actions, actionOfPair, window.choices(), window.entered(), window);
    }

    PairTable<A> cut(int from, int to) {
        int[] taken = Arrays.copyOfRange(actionOfPair, choices.firstPair[from], choices.firstPair[to]);
        return ofBlock(actions, taken, Window.cut(choices, entered, from, to));
    }

    public A action(int pair) {
        return actions.get(actionOfPair[pair]);
    }

    /** The number that one of its states has in the whole model. */
    int inModel(int state) {
        return window == null ? state : window.numbers()[state];
    }

    /** By pair, what a function gives. The states are those of the whole model. */
    public <S> double[] tabulate(List<S> states, ToDoubleBiFunction<? super S, ? super A> reward) {
        double[] rewards = new double[choices.pairs()];
        for (int state = 0; state < choices.states; state++) {
            if (!choices.isTerminal(state)) {
                S name = states.get(inModel(state));
                for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                    rewards[pair] = reward.applyAsDouble(name, action(pair));
                }
            }
        }
        return checked(states, rewards);
    }

    /** Returns rewards by pair, if each has one and all are finite. */
    public double[] checked(List<?> states, double[] rewards) {
        if (rewards.length != choices.pairs()) {
            throw new ModelException("the model has " + choices.pairs() + " state-action pairs, but was given "
                    + rewards.length + " rewards; give one for each pair");
        }
        if (Vectors.areFinite(rewards)) {
            return rewards;
        }
        for (int state = 0; state < choices.states; state++) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                if (!Double.isFinite(rewards[pair])) {
                    throw new ModelException("state '" + states.get(inModel(state)) + "', action '" + action(pair)
                            + "': the new reward is " + rewards[pair]
                            + "; it must be a finite number. To remove an action, build the model anew");
                }
            }
        }
        return rewards;
    }

    /** Shares the rows, and what is known of their graph. */
    public PairTable<A> withRewards(double[] rewards) {
        require(steps.isEmpty(), "the model changes with the step, so one reward for each pair does not fit it");
        return new PairTable<>(actions, actionOfPair, choices.withRewards(rewards, null), entered, window)
                .with(branches == null ? null : branches.withoutRewards(), List.of());
    }

    /** The same at each step, from a function of the whole model's states. */
    public <S> PairTable<A> withRewards(List<S> states, ToDoubleBiFunction<? super S, ? super A> reward) {
        return steps.isEmpty()
                ? withRewards(tabulate(states, reward))
                : inSteps(steps.stream()
                        .map(step -> step.withRewards(states, reward))
                        .toList());
    }

    static <A> PairTable<A> inSteps(List<PairTable<A>> steps) {
        return steps.getFirst().with(steps.getFirst().branches, steps);
    }

    PairTable<A> with(@Nullable Branches itsBranches, List<PairTable<A>> itsSteps) {
        return new PairTable<>(
                actions, actionOfPair, choices, entered, payouts, plainRewards, window, itsBranches, itsSteps);
    }

    /** Shares the rows, but nothing that earlier solves found out about them. */
    public <B> PairTable<B> renamed(Function<? super A, ? extends B> name) {
        List<B> names = Numbering.distinct(actions.stream().<B>map(name).toList(), "actions");
        Choices uncached = choices.withStates(choices.firstPair, choices.rows);
        List<PairTable<B>> renamedSteps =
                steps.stream().<PairTable<B>>map(step -> step.renamed(name)).toList();
        return new PairTable<>(
                names, actionOfPair, uncached, entered, payouts, plainRewards, window, branches, renamedSteps);
    }

    public long transitions() {
        return Arrays.stream(choices.row, 0, choices.pairs())
                .mapToLong(choices.rows::length)
                .sum();
    }
}
