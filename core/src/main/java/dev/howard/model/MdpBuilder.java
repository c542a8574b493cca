package dev.howard.model;

import dev.howard.store.BranchBuffer;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.Numbering;
import dev.howard.store.TransitionBuffer;
import dev.howard.store.TransitionSink;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds one model from a table of transitions in any order. Repeated transitions add up, a probability of 0 is no
 * edge, and a reward of minus infinity removes the action. A next state without actions is refused as a likely slip,
 * unless it is declared {@link #terminal}, or only {@linkplain #addTerminal terminal transitions} enter it.
 *
 * @param <S> the type of states
 * @param <A> the type of actions
 */
public final class MdpBuilder<S, A> {
    private final Numbering<S> states = new Numbering<>();
    private final Numbering<A> actions = new Numbering<>();
    private final TransitionBuffer transitions = new TransitionBuffer();
    private final BitSet terminal = new BitSet();
    private final Map<String, BitSet> labels = new LinkedHashMap<>();

    /** Null until a transition is not plain, or holds at one step. */
    private @Nullable BranchBuffer branches;

    private int step = BranchBuffer.EVERY_STEP;
    private boolean costs;
    private boolean built;

    MdpBuilder() {}

    /** Adds a transition. */
    public MdpBuilder<S, A> add(S state, A action, S next, double probability, double reward) {
        return add(sink(Form.PLAIN, 0), state, action, next, probability, reward);
    }

    /** Adds a transition that ends the process after its reward. */
    public MdpBuilder<S, A> addTerminal(S state, A action, S next, double probability, double reward) {
        sink(Form.PLAIN, 0)
                .add(
                        number(state),
                        actions.add(action),
                        number(next),
                        probability,
                        reward,
                        /* terminal= */ true,
                        TransitionSink.EXACT,
                        0);
        return this;
    }

    /** Adds a transition of a model with {@link Form#DURATIONS}. */
    public MdpBuilder<S, A> addTimed(S state, A action, S next, double probability, double reward, double duration) {
        return add(sink(Form.DURATIONS, duration), state, action, next, probability, reward);
    }

    /** Adds a transition of a model with {@link Form#RATES}. All of one state and action must have the same reward rate. */
    public MdpBuilder<S, A> addRate(S state, A action, S next, double rate, double reward, double rewardRate) {
        ModelException.require(!Double.isNaN(rewardRate), "the reward rate is NaN; give a number, or 0");
        return add(sink(Form.RATES, rewardRate), state, action, next, rate, reward);
    }

    /** Adds a transition of a model with {@link Form#DISCOUNTS}. */
    public MdpBuilder<S, A> addDiscounted(
            S state, A action, S next, double probability, double reward, double discount) {
        return add(sink(Form.DISCOUNTS, discount), state, action, next, probability, reward);
    }

    /** Adds a transition of a model with {@link Form#INTERVALS}. */
    public MdpBuilder<S, A> addInterval(S state, A action, S next, double low, double high, double reward) {
        return add(sink(Form.INTERVALS, high), state, action, next, low, reward);
    }

    /** Says that the transitions from here on hold at one step alone, counted from 0. Those before the first call hold at all. */
    public MdpBuilder<S, A> atStep(int number) {
        ModelException.require(number >= 0, "steps are counted from 0");
        step = number;
        return this;
    }

    private TransitionSink sink(Form form, double detail) {
        if (branches == null && form == Form.PLAIN && step == BranchBuffer.EVERY_STEP) {
            return transitions;
        }
        Form known = branches != null ? branches.form() : transitions.size() > 0 ? Form.PLAIN : form;
        if (form != known) {
            throw new ModelException(
                    "the transitions so far have the form " + known + ", and this one " + form + "; a model has one");
        }
        if (branches == null) {
            branches = new BranchBuffer(form);
            transitions.replay(branches.at(BranchBuffer.EVERY_STEP, 0));
        }
        return branches.at(step, detail);
    }

    private MdpBuilder<S, A> add(TransitionSink sink, S state, A action, S next, double weight, double reward) {
        sink.add(
                number(state),
                actions.add(action),
                number(next),
                weight,
                reward,
                /* terminal= */ false,
                TransitionSink.EXACT,
                0);
        return this;
    }

    /** Declares that a state has no actions, and so is worth 0. */
    public MdpBuilder<S, A> terminal(S state) {
        terminal.set(number(state));
        return this;
    }

    /** Adds a state to a named set, which an objective may take as its target. */
    public MdpBuilder<S, A> label(String name, S state) {
        int number = number(state);
        labels.computeIfAbsent(name, _ -> new BitSet()).set(number);
        return this;
    }

    /** Says that the rewards are costs: they are minimised, and it is plus infinity that removes an action. */
    public MdpBuilder<S, A> costs() {
        costs = true;
        return this;
    }

    /**
     * Finishes the model. States are numbered in the order of their first transitions, and then the terminal ones; in a model
     * with steps, as they were first named.
     *
     * @throws ModelException if the model is not valid
     */
    public Mdp<S, A> build() {
        requireUnbuilt();
        built = true;
        if (branches != null) {
            return branches.build(states.list(), this::builder, Exits.DECLARED, /* renumber= */ true);
        }
        IndexedBuilder<S, A> builder = builder();
        builder.expect(transitions.choiceCount(), transitions.size());
        transitions.replay(builder);
        return builder.buildInOrderOfChoices(Exits.DECLARED);
    }

    private IndexedBuilder<S, A> builder() {
        IndexedBuilder<S, A> builder = new IndexedBuilder<>(states.list(), actions.list(), new Faults());
        builder.costs(costs);
        terminal.stream().forEach(builder::terminal);
        labels.forEach((name, members) -> builder.label(name).or(members));
        return builder;
    }

    private int number(S state) {
        requireUnbuilt();
        return states.add(state);
    }

    private void requireUnbuilt() {
        if (built) {
            throw new IllegalStateException("this builder has built its model; start another");
        }
    }
}
