package dev.howard.store;

import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.model.ModelException;
import dev.howard.sparse.Choices;
import dev.howard.sparse.Rows;
import dev.howard.sparse.Vectors;
import dev.howard.sparse.WorkerPool;
import java.util.Arrays;
import java.util.BitSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** What a builder knows of whole states, and the rules about them that can only be checked at the end. */
final class StateChecks<S> {
    /** So many states may exist by a claim alone. More would let a few bytes of input ask for any amount of memory. */
    private static final int MAX_UNMENTIONED_STATES = 1_000_000;

    final Map<String, BitSet> labels = new LinkedHashMap<>();

    /** Said by the model to have no actions. */
    final BitSet declared = new BitSet();

    /** Lost an action to an infinite reward. */
    final BitSet lostAction = new BitSet();

    /** Lost an action to a fault, which has been told already. */
    final BitSet faulty = new BitSet();

    /** By state, a transition into it that another builder has, where each builds a part of one model. */
    final Map<Integer, Entrance> entered = new TreeMap<>();

    record Entrance(Object state, Object action) {}

    /** By a state's name, the start of a message that says where the state first appears. */
    UnaryOperator<String> origin = name -> "";

    private final BitSet permitted = new BitSet();
    private final Faults faults;
    private List<S> states;

    StateChecks(List<S> states, Faults faults) {
        this.states = states;
        this.faults = faults;
    }

    List<S> states() {
        return states;
    }

    void checkCount(long mentions) {
        if (states.isEmpty()) {
            faults.throwIfAny();
            throw new ModelException("the model has no states");
        }
        if (states.size() > mentions + declared.cardinality() + MAX_UNMENTIONED_STATES) {
            faults.throwIfAny();
            throw new ModelException(
                    "the model claims " + states.size() + " states, but its transitions mention at most " + mentions
                            + "; number the states from 0 without gaps");
        }
    }

    /** Takes note of the exits, and returns the states whose actions are to be dropped. */
    BitSet resolve(Exits exits) {
        BitSet cut = new BitSet();
        for (String name : exits.terminal()) {
            BitSet named = NameLookup.select(name, labels, states);
            if (named != null) {
                cut.or(named);
            } else {
                faults.add(() -> "'" + name + "' is said to be terminal, but the model has no such state or label"
                        + NameLookup.hint(name, states));
            }
        }
        exits.permitted().stream()
                .map(name -> NameLookup.select(name, labels, states))
                .filter(Objects::nonNull)
                .forEach(permitted::or);
        permitted.or(cut);
        lostAction.andNot(cut);
        return cut;
    }

    /** Numbers the states in the order of their pairs, here and in the arguments, and returns the new numbers. */
    int[] renumber(PairsBuilder pairs, BitSet cut) {
        int[] numbers = Vectors.filled(states.size(), -1);
        int[] old = new int[numbers.length];

        int count = 0;
        for (int k = 0; count < numbers.length; k++) {
            int state = k < pairs.count ? pairs.state[k] : k - pairs.count;
            if (numbers[state] < 0) {
                old[count] = state;
                numbers[state] = count++;
            }
        }
        for (int pair = 0; pair < pairs.count; pair++) {
            pairs.state[pair] = numbers[pairs.state[pair]];
        }
        List.of(declared, lostAction, faulty, permitted, cut).forEach(set -> renumber(set, numbers));
        labels.values().forEach(set -> renumber(set, numbers));
        List<S> before = states;
        states = new IndexedList<>(before::size, index -> before.get(old[index]), state -> {
            int index = before.indexOf(state);
            return index < 0 ? -1 : numbers[index];
        });
        return numbers;
    }

    private static void renumber(BitSet set, int[] numbers) {
        int[] members = set.stream().toArray();
        set.clear();
        for (int member : members) {
            set.set(numbers[member]);
        }
    }

    /** Checks the states of a whole model or of a block. In a block, no state is refused as a dead end. */
    void check(PairTable<?> table, boolean inferExits, WorkerPool pool) {
        Choices choices = table.choices();
        int owned = choices.states - table.entered().length;
        if (declared.isEmpty()
                && !pool.map(owned, choices.pairs() / 4, (from, to) -> arePlain(table, from, to))
                        .contains(false)) {
            return;
        }
        BitSet doubtful = new BitSet();
        for (int own = 0; own < owned; own++) {
            int state = table.inModel(own);
            if (!choices.isTerminal(own)) {
                if (declared.get(state)) {
                    fault(state, "is marked as terminal, but has actions; remove the one or the other");
                }
                checkActions(table, state, choices.firstPair[own], choices.firstPair[own + 1]);
            } else if (!faulty.get(state) && !declared.get(state)) {
                if (lostAction.get(state)) {
                    fault(state, "has no action left, since infinite rewards or costs remove them all; keep one");
                } else if (table.window() == null
                        && !permitted.get(state)
                        && (!inferExits || hasTwin(choices, state))) {
                    doubtful.set(state);
                }
            }
        }
        if (!doubtful.isEmpty()) {
            checkDeadEnds(table, doubtful);
        }
    }

    /** Whether some states all have actions, in the order of their numbers. */
    private static boolean arePlain(PairTable<?> table, int from, int to) {
        int[] first = table.choices().firstPair;
        int state = from;
        while (state < to
                && first[state] < first[state + 1]
                && Vectors.ascends(table.actionOfPair(), first[state], first[state + 1])) {
            state++;
        }
        return state == to;
    }

    /** Whether a state such as 1.0 stands beside a state 1 that has actions. It is then no exit, but a misspelling. */
    private boolean hasTwin(Choices choices, int state) {
        if (!(states.get(state) instanceof String name) || name.indexOf('.') < 0 || !NameLookup.isNumber(name)) {
            return false;
        }
        double number = Double.parseDouble(name);
        int twin = number == Math.rint(number) ? states.indexOf(Long.toString((long) number)) : -1;
        return twin >= 0 && !choices.isTerminal(twin);
    }

    private void checkActions(PairTable<?> table, int state, int first, int end) {
        if (Vectors.ascends(table.actionOfPair(), first, end)) {
            return;
        }
        int[] taken = Arrays.copyOfRange(table.actionOfPair(), first, end);
        Arrays.sort(taken);
        for (int k = 1; k < taken.length; k++) {
            if (taken[k - 1] == taken[k]) {
                fault(state, "has the action '" + table.actions().get(taken[k]) + "' twice; give each action once");
            }
        }
    }

    private void checkDeadEnds(PairTable<?> table, BitSet doubtful) {
        Choices choices = table.choices();
        Rows rows = choices.rows;
        BitSet visited = new BitSet();
        for (int state = 0; state < choices.states; state++) {
            for (int pair = choices.firstPair[state]; pair < choices.firstPair[state + 1]; pair++) {
                int row = choices.row[pair];
                for (int k = rows.start[row]; k < rows.start[row + 1] && !visited.get(row); k++) {
                    if (doubtful.get(rows.column[k])) {
                        doubtful.clear(rows.column[k]);
                        deadEnd(choices, rows.column[k], new Entrance(states.get(state), table.action(pair)));
                    }
                }
                visited.set(row);
            }
        }
        entered.forEach((state, entrance) -> {
            if (doubtful.get(state)) {
                deadEnd(choices, state, entrance);
            }
        });
    }

    private void deadEnd(Choices choices, int end, Entrance entrance) {
        faults.add(() -> {
            String name = states.get(end).toString();
            Stream<String> known = IntStream.range(0, Math.min(states.size(), NameLookup.MAX_NAMES_SEARCHED))
                    .filter(other -> !choices.isTerminal(other))
                    .mapToObj(other -> states.get(other).toString());
            String hint = NameLookup.nearest(name, known)
                    .map(nearest -> " If it is a typing slip, the nearest known state is '" + nearest + "'.")
                    .orElse("");
            return origin.apply(name) + "state '" + entrance.state + "', action '" + entrance.action
                    + "': the next state '" + name + "' has no actions of its own." + hint
                    + " If it ends the process, say so: pass --terminal '" + name
                    + (hasTwin(choices, end) ? "'" : "' or --infer-terminal")
                    + ", mark the transitions into it as terminal, or give it a row with an empty action";
        });
    }

    private void fault(int state, String problem) {
        faults.add(() -> "state '" + states.get(state) + "' " + problem);
    }
}
