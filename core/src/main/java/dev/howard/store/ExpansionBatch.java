package dev.howard.store;

import dev.howard.model.Dynamics;
import java.util.ArrayList;
import java.util.List;

/** A run of known states, cut into tasks that threads may describe side by side. It is reused for a later run. */
final class ExpansionBatch<S, A> {
    private final Dynamics<S, A> dynamics;
    private final Numbering<S> states;
    private final Numbering<A> actions;
    private final List<Expansion<S, A>> expansions = new ArrayList<>();
    private int from;
    private int to;
    private int each = 1;

    ExpansionBatch(Dynamics<S, A> dynamics, Numbering<S> states, Numbering<A> actions) {
        this.dynamics = dynamics;
        this.states = states;
        this.actions = actions;
    }

    /** Takes the states from one number up to another, so many to a task. */
    void plan(int first, int end, int statesOfTask) {
        from = first;
        to = end;
        each = statesOfTask;
        while (expansions.size() < tasks()) {
            expansions.add(new Expansion<>(dynamics, states, actions));
        }
    }

    int tasks() {
        return (to - from + each - 1) / each;
    }

    void describe(int task) {
        expansions.get(task).describe(from + task * each, Math.min(to, from + (task + 1) * each));
    }

    /** Numbers the new states and actions, and returns how many entries were recorded. */
    long number() {
        long entries = 0;
        for (int task = 0; task < tasks(); task++) {
            entries += expansions.get(task).number();
        }
        return entries;
    }

    void feed(IndexedBuilder<S, A> builder) {
        for (int task = 0; task < tasks(); task++) {
            expansions.get(task).feed(builder);
        }
    }
}
