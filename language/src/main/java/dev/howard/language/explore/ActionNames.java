package dev.howard.language.explore;

import dev.howard.sparse.Vectors;
import dev.howard.store.Numbering;
import java.util.Arrays;
import java.util.BitSet;

/** Numbers actions as they are first taken. Where a state has one name twice, the second choice is {@code name#2}. */
final class ActionNames {
    final Numbering<String> actions = new Numbering<>();

    /** The states that loop for want of a command. */
    final BitSet deadlocks = new BitSet();

    private final Machine machine;

    // By name: the last state that had it, how often, and the actions of its first, second and further choices.
    private final int[] lastState;
    private final int[] uses;
    private final int[][] numbers;

    ActionNames(Machine machine) {
        this.machine = machine;
        lastState = Vectors.filled(machine.names.size(), -1);
        uses = new int[lastState.length];
        numbers = new int[lastState.length][0];
    }

    /** The choices must come state by state. */
    int number(int state, int name) {
        int use = lastState[name] == state ? uses[name] : 0;
        lastState[name] = state;
        uses[name] = use + 1;
        if (name == Machine.DEADLOCK) {
            deadlocks.set(state);
        }
        return use < numbers[name].length && numbers[name][use] >= 0 ? numbers[name][use] : add(name, use);
    }

    private int add(int name, int use) {
        if (use == numbers[name].length) {
            numbers[name] = Arrays.copyOf(numbers[name], 2 * use + 1);
            Arrays.fill(numbers[name], use, 2 * use + 1, -1);
        }
        String text = machine.names.get(name);
        for (String mark = "#"; use > 0 && machine.hasName(text); mark += "#") {
            text = machine.names.get(name) + mark + (use + 1);
        }
        numbers[name][use] = actions.add(text);
        return numbers[name][use];
    }
}
