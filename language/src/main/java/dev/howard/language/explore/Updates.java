package dev.howard.language.explore;

import dev.howard.language.explore.Machine.Effect;
import dev.howard.language.expression.Type;
import dev.howard.language.program.Program.Assignment;
import dev.howard.language.program.Program.Variable;
import dev.howard.model.ModelException;
import java.util.Arrays;
import java.util.BitSet;

/** Carries assignments out on packed states, for one thread. */
final class Updates {
    /** Whether an outcome has later assignments, a reward of its own, or a counter. */
    final boolean hasAftermath;

    private final Machine machine;
    private final Packing packing;

    // The slots of the state; as the lower levels have left them; and as the open level does.
    private final double[] before;
    private final double[] between;
    private final double[] after;

    /** The slots that the open level has set. */
    private final BitSet set = new BitSet();

    Updates(Machine machine, double[] slots) {
        this.machine = machine;
        packing = machine.packing;
        before = slots;
        between = slots.clone();
        after = slots.clone();
        hasAftermath = machine.laterLevels > 0
                || !machine.plan.counters().isEmpty()
                || Arrays.stream(machine.arrival).anyMatch(routine -> routine != Machine.ZERO);
    }

    /** Carries out assignments of the first level. */
    void apply(Effect effect, long[] words, int at) {
        apply(effect, before, words, at);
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
                    && (hasAftermath || machine.plan.program().variable(slot).kept())) {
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
