package dev.howard.store;

import static dev.howard.model.ModelException.require;

import dev.howard.model.Exits;
import dev.howard.model.Form;
import dev.howard.model.ModelException;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Endings;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * Holds the outcomes of a model that is not {@linkplain Form#PLAIN plain}, or that changes with the step, in any order. It checks what
 * is particular to the form, and leaves the rest to an {@link IndexedBuilder} for each step.
 */
public final class BranchBuffer {
    /** The step of an outcome that holds at all. */
    public static final int EVERY_STEP = -1;

    private final Form form;

    /** By step. */
    private final SortedMap<Integer, BranchList> lists = new TreeMap<>();

    public BranchBuffer(Form form) {
        this.form = form;
    }

    public Form form() {
        return form;
    }

    /**
     * Takes the outcomes of a step that have one {@linkplain Branches#detail detail}. In place of a probability it takes their
     * {@linkplain Branches#weight weight}. A reward rate of NaN leaves it to the pair's other outcomes.
     */
    public TransitionSink at(int step, double detail) {
        BranchList list = lists.computeIfAbsent(step, _ -> new BranchList(form));
        return (state, action, next, weight, reward, terminal, places, line) ->
                list.add(state, action, terminal ? Endings.code(next) : next, weight, detail, reward, places, line);
    }

    /**
     * Builds the model. It cannot be used again.
     *
     * @param states by the numbers that the outcomes have
     * @param builders makes a builder that knows the names, the labels and the terminal states
     * @param renumber whether to number the states in the order of their first choices, unless the model has steps
     */
    public <S, A> IndexedMdp<S, A> build(
            List<S> states, Supplier<IndexedBuilder<S, A>> builders, Exits exits, boolean renumber) {
        BranchList always = Objects.requireNonNullElse(lists.remove(EVERY_STEP), new BranchList(form));
        if (lists.isEmpty()) {
            return always.build(states, builders.get(), exits, renumber);
        }
        BitSet acting = always.states();
        lists.values().forEach(list -> acting.or(list.states()));
        List<IndexedMdp<S, A>> steps = new ArrayList<>();
        lists.forEach((step, list) -> {
            require(
                    step == steps.size(),
                    "there are no rows for step " + steps.size() + ", but for step " + step
                            + "; number the steps from 0, without gaps");
            list.addAll(always);
            BitSet absent = (BitSet) acting.clone();
            absent.andNot(list.states());
            if (step > 0) {
                requireNoEntry(steps.getLast(), absent, step, exits);
            }
            IndexedBuilder<S, A> builder = builders.get();
            absent.stream().forEach(builder::terminal);
            steps.add(list.build(states, builder, exits, /* renumber= */ false));
        });
        return IndexedMdp.inSteps(steps);
    }

    /** A state may lack rows at a step only if nothing leads to it then. */
    private static <S, A> void requireNoEntry(IndexedMdp<S, A> before, BitSet absent, int step, Exits exits) {
        BitSet missed = (BitSet) absent.clone();
        Stream.concat(exits.terminal().stream(), exits.permitted().stream())
                .map(name -> NameLookup.select(name, before.labels, before.states))
                .filter(Objects::nonNull)
                .forEach(missed::andNot);
        Choices choices = before.choices();
        for (int state = 0; state < choices.states && !missed.isEmpty(); state++) {
            for (int pair : choices.pairsOf(state)) {
                for (int k = choices.begin(pair); k < choices.end(pair); k++) {
                    if (missed.get(choices.rows.column[k])) {
                        throw new ModelException("state '" + before.states.get(choices.rows.column[k])
                                + "' has no rows for step " + step + ", but state '" + before.states.get(state)
                                + "', action '" + before.actionOfPair(pair) + "' leads to it at step " + (step - 1)
                                + "; add them, or leave the step empty in rows that always hold");
                    }
                }
            }
        }
    }
}
