package dev.howard.language.explore;

import dev.howard.language.explore.Machine.Effect;
import dev.howard.language.expression.Type;
import dev.howard.language.program.Program.Assignment;
import dev.howard.language.program.Program.Variable;
import dev.howard.model.ModelException;
import dev.howard.sparse.Vectors;
import java.util.Arrays;
import java.util.BitSet;

/** Carries assignments out on packed states, for one thread. */
final class Updates {
    /** Whether an outcome has a reward of its own, or a counter. */
    private final boolean hasAftermath;

    private final Machine machine;
    private final Packing packing;

    // The slots of the state; as the lower levels have left them; and as the open level does.
    private final double[] before;
    private final double[] between;
    private final double[] after;

    // By effect, what it writes to its words, and the state that this is for.
    private final long[][] results;
    private final int[] knownIn;

    private final long[] scratch;

    /** The slots that the open level has set. */
    private final BitSet set = new BitSet();

    Updates(Machine machine, double[] slots) {
        this.machine = machine;
        packing = machine.packing;
        before = slots;
        results = new long[machine.effectCount][];
        knownIn = Vectors.filled(results.length, -1);
        scratch = new long[packing.width];
        between = slots.clone();
        after = slots.clone();
        hasAftermath = !machine.plan.counters().isEmpty()
                || Arrays.stream(machine.arrival).anyMatch(routine -> routine != Machine.ZERO);
    }

    /** Carries out assignments of the first level. They are worked out once in a state, or once for all. */
    void apply(Effect effect, int state, long[] words, int at) {
        int known = knownIn[effect.number()];
        if (known != Machine.EVERY_STATE && known != state) {
            workOut(effect, state);
        }
        long[] values = results[effect.number()];
        for (int k = 0; k < values.length; k++) {
            int word = at + effect.words()[k];
            words[word] = (words[word] & ~effect.bits()[k]) | values[k];
        }
    }

    private void workOut(Effect effect, int state) {
        int number = effect.number();
        if (knownIn[number] == -1) {
            results[number] = new long[effect.words().length];
        }
        apply(effect, before, scratch, 0);
        for (int k = 0; k < results[number].length; k++) {
            results[number][k] = scratch[effect.words()[k]] & effect.bits()[k];
        }
        knownIn[number] = effect.isConstant() ? Machine.EVERY_STATE : state;
    }

    /** Whether some updates need more than their first level {@linkplain #apply applied}. */
    boolean areIntricate(Effect[][] effects, int parts, boolean mayClash) {
        boolean found = hasAftermath;
        for (int level = 1; level <= machine.laterLevels; level++) {
            for (int part = 0; part < parts; part++) {
                found |= effects[part][level].slots().length > 0;
            }
        }
        return found || (mayClash && overlap(effects, parts));
    }

    /** Whether two of them set the same bit at the first level. */
    private boolean overlap(Effect[][] effects, int parts) {
        Arrays.fill(scratch, 0);
        long twice = 0;
        for (int part = 0; part < parts; part++) {
            Effect effect = effects[part][0];
            for (int k = 0; k < effect.words().length; k++) {
                twice |= scratch[effect.words()[k]] & effect.bits()[k];
                scratch[effect.words()[k]] |= effect.bits()[k];
            }
        }
        return twice != 0;
    }

    private void apply(Effect effect, double[] from, long[] words, int at) {
        for (int routine : effect.routines()) {
            machine.code.run(routine, from, after, 0);
        }
        int[] slots = effect.slots();
        for (int k = 0; k < slots.length; k++) {
            if (!packing.pack(words, at, slots[k], after[slots[k]])) {
                throw outOfRange(effect.assignments().get(k));
            }
        }
    }

    private ModelException outOfRange(Assignment assignment) {
        Variable variable = machine.plan.program().variable(assignment.slot());
        return assignment
                .place()
                .fault(variable.name() + " would become " + Type.REAL.write(after[assignment.slot()])
                        + ", outside its range " + Variable.range(variable.low(), variable.high())
                        + "; guard the command, or widen the range");
    }

    /** Carries out all levels of some updates, and refuses two that set one variable at once. */
    void complete(Effect[][] effects, int parts, long[] words, int at) {
        System.arraycopy(before, 0, after, 0, after.length);
        for (int level = 0; level <= machine.laterLevels; level++) {
            boolean isCopied = level == 0;
            set.clear();
            for (int part = 0; part < parts; part++) {
                Effect effect = effects[part][level];
                if (!isCopied && effect.slots().length > 0) {
                    System.arraycopy(after, 0, between, 0, after.length);
                    isCopied = true;
                }
                claim(effect);
                apply(effect, level == 0 ? before : between, words, at);
            }
        }
    }

    private void claim(Effect effect) {
        for (int k = 0; k < effect.slots().length; k++) {
            int slot = effect.slots()[k];
            if (set.get(slot)
                    && (hasAftermath
                            || machine.laterLevels > 0
                            || machine.plan.program().variable(slot).kept())) {
                throw effect.assignments()
                        .get(k)
                        .place()
                        .fault(machine.plan.program().variable(slot).name()
                                + " is set by two commands that fire together; let one of them set it");
            }
            set.set(slot);
        }
    }

    /** What the {@linkplain #complete completed} outcome earns of a reward. */
    double arrival(int reward) {
        return machine.value(machine.arrival[reward], after);
    }

    void count(Plan.Counter counter, double amount, long[] words, int at) {
        if (!(amount >= 0 && amount % 1 == 0)) {
            throw counter.place()
                    .unsupported("a bound on rewards that are not whole numbers from 0, such as " + amount);
        }
        double most = machine.plan.program().variable(counter.slot()).high();
        packing.pack(words, at, counter.slot(), Math.min(most, before[counter.slot()] + amount));
    }
}
