package dev.howard.language.explore;

import dev.howard.io.data.Variables;
import dev.howard.language.expression.Valuations;
import dev.howard.language.program.Program;
import dev.howard.store.IndexedList;
import java.util.BitSet;
import java.util.List;
import java.util.function.IntFunction;

/** The states that a search has found, with their variables. A name is made only when it is asked for. */
public final class StateSpace implements Valuations {
    /** Those that loop for want of a command. */
    public final BitSet deadlocks;

    private final Packing packing;
    private final PackedStates states;
    private final int initial;

    StateSpace(Packing packing, Search search) {
        this.packing = packing;
        states = search.states;
        initial = search.initial;
        deadlocks = search.names.deadlocks;
    }

    @Override
    public int count() {
        return states.size;
    }

    @Override
    public IntFunction<double[]> reader() {
        Packing.Cursor cursor = packing.new Cursor();
        return state -> {
            cursor.move(states.words, state * packing.width);
            cursor.slots[(int) Program.INITIAL.value] = state < initial ? 1 : 0;
            cursor.slots[(int) Program.DEADLOCK.value] = deadlocks.get(state) ? 1 : 0;
            return cursor.slots;
        };
    }

    public List<String> variables() {
        return packing.names();
    }

    /** The values of the variables, as text. */
    public List<String> parts(int state) {
        return packing.parts(reader().apply(state));
    }

    List<String> names() {
        return new IndexedList<>(this::count, this::name, name -> name instanceof String text ? find(text) : -1);
    }

    private String name(int state) {
        return packing.kept.length == 0 ? "()" : Variables.join(parts(state));
    }

    private int find(String name) {
        int count = packing.kept.length;
        long[] words = packing.parse(count == 0 ? List.of() : count == 1 ? List.of(name) : Variables.split(name));
        int state = words == null ? -1 : states.find(words, 0, states.hash(words, 0));
        return state >= 0 && name(state).equals(name) ? state : -1;
    }
}
