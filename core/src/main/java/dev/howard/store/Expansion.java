package dev.howard.store;

import dev.howard.model.Dynamics;
import dev.howard.model.ModelException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records what the dynamics say of a run of states, reading the numberings but leaving them as they are. */
final class Expansion<S, A> implements Dynamics.Actions<S, A> {
    private static final byte STEP = 0;
    private static final byte ENDING = 1;
    private static final byte REWARD = 2;

    /** Stands for the number of a state that has none yet. */
    private static final int NEW = -2;

    private final Dynamics<S, A> dynamics;
    private final Numbering<S> states;
    private final Numbering<A> actions;
    private final List<Recorded> choices = new ArrayList<>();
    private int state;
    private @Nullable RuntimeException failure;

    // What was said of the choices. Each choice links its entries, since calls on several may be interleaved.
    // There is always room for one more.
    private int size;
    private byte[] kind = new byte[0];
    private int[] following = new int[0];
    private int[] next = new int[0];
    private @Nullable Object[] newState = new Object[0];
    private double[] probability = new double[0];
    private double[] reward = new double[0];

    Expansion(Dynamics<S, A> dynamics, Numbering<S> states, Numbering<A> actions) {
        this.dynamics = dynamics;
        this.states = states;
        this.actions = actions;
        grow();
    }

    /** An exception is kept for {@link #number}, so that the caller sees the same one each time, on its own thread. */
    void describe(int from, int to) {
        choices.clear();
        size = 0;
        try {
            for (state = from; state < to; state++) {
                dynamics.describe(states.get(state), this);
            }
        } catch (RuntimeException e) {
            failure = e;
        }
    }

    @Override
    public Dynamics.Choice<S> add(A action) {
        Recorded choice = new Recorded(state, action);
        choices.add(choice);
        return choice;
    }

    /** Numbers the new states and actions. Returns how many entries there were. */
    int number() {
        if (failure != null) {
            throw failure;
        }
        for (Recorded choice : choices) {
            if (choice.actionNumber < 0) {
                choice.actionNumber = actions.add(choice.action);
            }
            for (int k = choice.findsNew ? choice.first : -1; k >= 0; k = following[k]) {
                if (next[k] == NEW) {
                    // What cannot happen leads nowhere: it may lie outside the state space.
                    next[k] = choice.infinite ? IndexedBuilder.NOWHERE : numberNew(choice, k);
                }
            }
        }
        return size;
    }

    /** Passes the choices on, once all is numbered. */
    void feed(IndexedBuilder<S, A> builder) {
        for (Recorded choice : choices) {
            builder.choice(choice.owner, choice.actionNumber);
            for (int k = choice.first; k >= 0; k = following[k]) {
                if (kind[k] == REWARD) {
                    builder.reward(reward[k]);
                } else {
                    builder.outcome(next[k], probability[k], reward[k], kind[k] == ENDING, TransitionSink.EXACT);
                }
            }
        }
    }

    @SuppressWarnings({"unchecked", "NullAway"}) // An entry marked NEW was given a state.
    private int numberNew(Recorded choice, int entry) {
        if (states.isClosed()) {
            throw new ModelException("state '" + states.get(choice.owner) + "', action '" + choice.action
                    + "': the next state '" + newState[entry] + "' is not among the model's states; keep the outcome"
                    + " within them, or widen their space");
        }
        return states.add((S) newState[entry]);
    }

    private void grow() {
        int length = PairsBuilder.grown(size, 0);
        kind = Arrays.copyOf(kind, length);
        following = Arrays.copyOf(following, length);
        next = Arrays.copyOf(next, length);
        newState = Arrays.copyOf(newState, length);
        probability = Arrays.copyOf(probability, length);
        reward = Arrays.copyOf(reward, length);
    }

    private final class Recorded implements Dynamics.Choice<S> {
        private final int owner;
        private final A action;
        private int actionNumber;
        private boolean findsNew;
        private int first = -1;
        private int last;
        private boolean infinite;

        Recorded(int owner, A action) {
            this.owner = owner;
            this.action = action;
            this.actionNumber = actions.find(action);
        }

        @Override
        public Dynamics.Choice<S> reward(double amount) {
            return record(REWARD, IndexedBuilder.NOWHERE, 0, amount);
        }

        @Override
        public Dynamics.Choice<S> to(S target, double chance, double amount) {
            return record(STEP, number(target, chance), chance, amount);
        }

        @Override
        public Dynamics.Choice<S> end(double chance, double amount) {
            return record(ENDING, IndexedBuilder.NOWHERE, chance, amount);
        }

        @Override
        public Dynamics.Choice<S> endIn(S target, double chance, double amount) {
            return record(ENDING, number(target, chance), chance, amount);
        }

        private int number(S target, double chance) {
            if (!(chance > 0)) {
                return IndexedBuilder.NOWHERE;
            }
            int number = states.find(target);
            if (number >= 0) {
                return number;
            }
            newState[size] = target;
            findsNew = true;
            return NEW;
        }

        private Recorded record(byte ofKind, int target, double chance, double amount) {
            kind[size] = ofKind;
            following[size] = -1;
            next[size] = target;
            probability[size] = chance;
            reward[size] = amount;
            infinite |= Double.isInfinite(amount);
            if (first < 0) {
                first = size;
            } else {
                following[last] = size;
            }
            last = size++;
            if (size == kind.length) {
                grow();
            }
            return this;
        }
    }
}
