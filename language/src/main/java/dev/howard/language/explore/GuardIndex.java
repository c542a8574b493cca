package dev.howard.language.explore;

import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Op;
import dev.howard.language.expression.Routines;
import dev.howard.language.expression.Statement;
import dev.howard.language.expression.Type;
import dev.howard.language.program.Program;
import dev.howard.language.program.Program.Command;
import dev.howard.language.program.Program.Variable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Lists the commands whose guards hold. Those that begin by testing a variable for a value are tried only where it has that. */
final class GuardIndex {
    private static final int LEAST_TO_SPLIT = 6;
    private static final int MAX_VALUES = 1 << 14;
    private static final int MAX_DEPTH = 3;

    /** For the guards that are always tried. */
    private final int[] routines;

    private final Split[] splits;

    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Split(int slot, double low, @Nullable GuardIndex[] byValue) {}

    /** What is left of a command's guard. */
    private record Guard(int command, List<Expr> conjuncts) {}

    /** That a slot has a value. */
    private record Test(int slot, double value) {
        static @Nullable Test of(Expr conjunct) {
            if (conjunct.op != Op.EQUAL) {
                return null;
            }
            boolean swapped = conjunct.operands.get(0).isConstant();
            Expr variable = conjunct.operands.get(swapped ? 1 : 0);
            Expr value = conjunct.operands.get(swapped ? 0 : 1);
            return variable.op == Op.SLOT && variable.type == Type.INT && value.isConstant()
                    ? new Test((int) variable.value, value.value)
                    : null;
        }
    }

    static GuardIndex of(Program program, Routines code) {
        List<Guard> guards = new ArrayList<>();
        for (Command command : program.commands()) {
            guards.add(new Guard(guards.size(), command.guard().conjuncts()));
        }
        return new GuardIndex(guards, program, code, 0);
    }

    private GuardIndex(List<Guard> guards, Program program, Routines code, int depth) {
        Map<Integer, Integer> uses = new HashMap<>();
        for (Guard guard : guards) {
            for (Expr conjunct : guard.conjuncts) {
                Test test = Test.of(conjunct);
                if (test != null && depth < MAX_DEPTH && values(program.variable(test.slot)) <= MAX_VALUES) {
                    uses.merge(test.slot, 1, Integer::sum);
                }
            }
        }
        List<Statement> always = new ArrayList<>();
        Map<Integer, Map<Integer, List<Guard>>> groups = new TreeMap<>();
        for (Guard guard : guards) {
            Test best = null;
            List<Expr> rest = guard.conjuncts;
            int most = LEAST_TO_SPLIT - 1;
            for (int k = 0; k < guard.conjuncts.size(); k++) {
                Test test = Test.of(guard.conjuncts.get(k));
                if (test != null && uses.getOrDefault(test.slot, 0) > most) {
                    most = uses.getOrDefault(test.slot, 0);
                    best = test;
                    rest = new ArrayList<>(guard.conjuncts);
                    rest.remove(k);
                }
            }
            if (best == null) {
                always.add(
                        new Statement(Statement.Kind.LIST, rest.stream().reduce(Expr.TRUE, Expr::and), guard.command));
            } else if (best.value % 1 == 0
                    && best.value >= program.variable(best.slot).low()
                    && best.value <= program.variable(best.slot).high()) {
                groups.computeIfAbsent(best.slot, _ -> new TreeMap<>())
                        .computeIfAbsent(
                                (int) (best.value - program.variable(best.slot).low()), _ -> new ArrayList<>())
                        .add(new Guard(guard.command, rest));
            }
        }
        routines = code.add(always);
        splits = groups.entrySet().stream()
                .map(group -> {
                    Variable variable = program.variable(group.getKey());
                    @Nullable
                    GuardIndex[] byValue =
                            new GuardIndex[Collections.max(group.getValue().keySet()) + 1];
                    group.getValue()
                            .forEach((value, some) -> byValue[value] = new GuardIndex(some, program, code, depth + 1));
                    return new Split(group.getKey(), variable.low(), byValue);
                })
                .toArray(Split[]::new);
    }

    private static double values(Variable variable) {
        return variable.high() - variable.low() + 1;
    }

    /** Writes their numbers from a place on, and returns the place after them. */
    int list(Routines code, double[] slots, double[] out, int from) {
        int count = from;
        for (int routine : routines) {
            count = (int) code.run(routine, slots, out, count);
        }
        for (Split split : splits) {
            int value = (int) (slots[split.slot] - split.low);
            GuardIndex index = value < split.byValue.length ? split.byValue[value] : null;
            count = index == null ? count : index.list(code, slots, out, count);
        }
        return count;
    }
}
