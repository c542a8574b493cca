package dev.howard.language.explore;

import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Type;
import dev.howard.language.program.Program;
import dev.howard.language.program.Program.Variable;
import dev.howard.model.ModelException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/** Finds the initial states. It gives the variables values in turn, and tests each conjunct as soon as it can. */
final class InitialStates {
    private static final long MAX_TRIES = 100_000_000;

    private final Program program;
    private final Packing packing;
    private final PackedStates states;
    private final double[] slots;

    /** The slots that may begin with any value. */
    private final int[] free;

    /** By how many of those have values, what must then hold. */
    private final List<List<Expr>> tests = new ArrayList<>();

    private long tries;

    private InitialStates(Program program, Packing packing, PackedStates states) {
        this.program = program;
        this.packing = packing;
        this.states = states;
        slots = packing.newSlots();
        free = Arrays.stream(packing.kept)
                .filter(slot -> Double.isNaN(slots[slot]))
                .toArray();
        IntStream.rangeClosed(0, free.length).forEach(_ -> tests.add(new ArrayList<>()));
        int known = 0;
        for (Expr conjunct : program.restriction().conjuncts()) {
            int needs = conjunct.slots().stream()
                    .map(slot -> Arrays.binarySearch(free, slot) + 1)
                    .reduce(0, Math::max);
            // One conjunct may be what keeps a later one from a fault, so only a plain comparison may overtake.
            known = Math.max(known, needs);
            tests.get(conjunct.operands.stream().allMatch(operand -> operand.operands.isEmpty()) ? needs : known)
                    .add(conjunct);
        }
    }

    static void addTo(PackedStates states, Program program, Packing packing) {
        new InitialStates(program, packing, states).choose(0);
        ModelException.require(states.size > 0, "the model has no initial state; loosen its init block");
    }

    private void choose(int depth) {
        for (Expr test : tests.get(depth)) {
            if (test.evaluate(slots) == 0) {
                return;
            }
        }
        if (depth == free.length) {
            long[] words = new long[packing.width];
            for (int slot : packing.kept) {
                packing.pack(words, 0, slot, slots[slot]);
            }
            states.add(words, 0, states.hash(words, 0));
            return;
        }
        Variable variable = program.variable(free[depth]);
        variable.place()
                .require(
                        variable.type() != Type.REAL
                                && variable.high() - variable.low() < MAX_TRIES
                                && depth < Expr.MAX_DEPTH,
                        variable.name()
                                + " may begin with too many values; give it an initial value, or a smaller range");
        for (double value = variable.low(); value <= variable.high(); value++) {
            variable.place()
                    .require(
                            tries++ < MAX_TRIES,
                            "howard tries 100 million values for the initial states; write their condition as a conjunction, with a part for each variable");
            slots[free[depth]] = value;
            choose(depth + 1);
        }
    }
}
