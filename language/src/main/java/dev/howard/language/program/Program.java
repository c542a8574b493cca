package dev.howard.language.program;

import dev.howard.language.expression.Expr;
import dev.howard.language.expression.Place;
import dev.howard.language.expression.Type;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A model as guarded commands. Its expressions read slots: {@link #INITIAL}, {@link #DEADLOCK}, and then one for each variable.
 *
 * @param restriction what the initial states satisfy
 * @param rewards by name; one without a name goes by its number from 1
 */
public record Program(
        Kind kind,
        List<Variable> variables,
        Expr restriction,
        List<Command> commands,
        List<Sync> syncs,
        Map<String, Expr> labels,
        Map<String, Reward> rewards) {
    /** Whether the state is an initial one. */
    public static final Expr INITIAL = Expr.slot(Type.BOOL, 0);

    /** Whether it has no command. */
    public static final Expr DEADLOCK = Expr.slot(Type.BOOL, 1);

    public static final int FIRST_VARIABLE = 2;

    public enum Kind {
        MDP,
        /** One of the enabled commands is drawn, each as likely as the next. */
        DTMC,
        /** The weights are rates. */
        CTMC
    }

    /**
     * A variable.
     *
     * @param initial NaN if it may begin with any value
     * @param words what its values from 0 are called, if they are locations
     * @param kept false for a transient one, which is no part of the state and has its initial value again after each step
     */
    public record Variable(
            String name,
            Type type,
            double low,
            double high,
            double initial,
            List<String> words,
            boolean kept,
            Place place) {
        /** Of a whole number that is given no bound. */
        public static final double MAX_UNBOUNDED = Integer.MAX_VALUE;

        public Variable {
            place.require(low <= high, "the range of " + name + " is empty");
            place.require(
                    type != Type.INT || high - low < 0x1p53,
                    "the range of " + name + " must have fewer than 2^53 values");
            if (initial < low || initial > high) {
                throw place.fault(
                        name + " begins at " + type.write(initial) + ", outside its range " + range(low, high));
            }
        }

        public static String range(double low, double high) {
            return "[" + Type.REAL.write(low) + ".." + Type.REAL.write(high) + "]";
        }

        public String write(double value) {
            return words.isEmpty() ? type.write(value) : words.get((int) value);
        }
    }

    /**
     * A guarded command.
     *
     * @param port the same number for the commands of one module that have one action, or none
     * @param name what its choice is called if it has no action
     */
    public record Command(int port, String name, Expr guard, Expr rate, List<Update> updates, Place place) {}

    /**
     * One outcome of a command.
     *
     * @param high null unless the weight is the low end of an interval
     */
    public record Update(Expr weight, @Nullable Expr high, List<Assignment> assignments) {}

    /** Those of one level happen at once, and see what lower levels have done. */
    public record Assignment(int slot, Expr value, int level, Place place) {}

    /**
     * One command of each of some ports fire together.
     *
     * @param action empty if there is none
     */
    public record Sync(String action, List<Integer> ports) {}

    public boolean hasIntervals() {
        return commands.stream().flatMap(command -> command.updates.stream()).anyMatch(update -> update.high != null);
    }

    public int slots() {
        return FIRST_VARIABLE + variables.size();
    }

    public Variable variable(int slot) {
        return variables.get(slot - FIRST_VARIABLE);
    }

    /** The same with one more variable, in the next slot. */
    public Program with(Variable variable) {
        List<Variable> more = new ArrayList<>(variables);
        more.add(variable);
        return new Program(kind, more, restriction, commands, syncs, labels, rewards);
    }
}
