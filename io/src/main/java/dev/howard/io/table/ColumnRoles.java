package dev.howard.io.table;

import static dev.howard.model.ModelException.require;

import dev.howard.io.base.Numerals;
import dev.howard.model.Form;
import dev.howard.model.ModelException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Which columns of a table of transitions say what. A column that the table lacks is -1.
 *
 * @param next none in a log with a row for each visit
 * @param form has no columns in a log
 * @param others more columns that are read
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ColumnRoles(int[] state, int action, int[] next, FormColumns form, int terminal, Payoff payoff, int[] others) {
    /** The column of rewards or of costs. */
    record Payoff(int column, boolean costs) {
        static Payoff of(Header header, boolean needed) {
            int reward = header.find(Column.REWARD);
            int cost = header.find(Column.COST);
            if (reward >= 0 && cost >= 0) {
                throw new ModelException(
                        "there is a column of rewards and one of costs; keep one, such as their difference");
            }
            if (needed && reward < 0 && cost < 0) {
                throw new ModelException(
                        "there is no column reward or cost in " + Numerals.quote(String.join(", ", header.titles()))
                                + "; add one, or name a table of rewards with --rewards FILE, or a column with --rewards NAME");
            }
            return new Payoff(Math.max(reward, cost), cost >= 0);
        }
    }

    static ColumnRoles ofModel(Header header, boolean rewardsNeeded) {
        FormColumns form = FormColumns.of(header);
        boolean flows = form.isFlow(header, form.detail());
        Payoff payoff = Payoff.of(header, rewardsNeeded && !flows);
        boolean costs = flows ? header.has(Column.COST_RATE) : payoff.costs;
        require(
                payoff.column < 0 || costs == payoff.costs,
                "one column has rewards and another costs; make them the same, by changing the signs of one");
        return ofModel(header, form, new Payoff(payoff.column, costs));
    }

    /** With the rewards of a column of any title, or none if it is -1. */
    static ColumnRoles ofModel(Header header, int rewards) {
        FormColumns form = FormColumns.of(header);
        boolean flows = form.isFlow(header, rewards);
        boolean costs = rewards >= 0
                && (rewards == header.find(Column.COST) || (flows && rewards == header.find(Column.COST_RATE)));
        return ofModel(
                header,
                form.form() == Form.RATES ? form.withDetail(flows ? rewards : -1) : form,
                new Payoff(flows ? -1 : rewards, costs));
    }

    private static ColumnRoles ofModel(Header header, FormColumns form, Payoff payoff) {
        return of(
                header,
                form,
                payoff,
                IntStream.of(form.detail(), form.step())
                        .filter(column -> column >= 0)
                        .toArray());
    }

    int probability() {
        return form.weight();
    }

    /** Whether a column has rewards, or reward rates. */
    boolean hasRewards() {
        return payoff.column >= 0 || (form.form() == Form.RATES && form.detail() >= 0);
    }

    /** The same roles, and more columns that are read. */
    ColumnRoles reading(int[] more) {
        return new ColumnRoles(
                state,
                action,
                next,
                form,
                terminal,
                payoff,
                IntStream.concat(IntStream.of(others), IntStream.of(more)).toArray());
    }

    static ColumnRoles ofLog(Header header, int... others) {
        return of(header, FormColumns.NONE, Payoff.of(header, false), others);
    }

    private static ColumnRoles of(Header header, FormColumns form, Payoff payoff, int[] others) {
        return new ColumnRoles(
                header.parts(Column.STATE),
                header.find(Column.ACTION),
                header.has(Column.NEXT_STATE) ? header.parts(Column.NEXT_STATE) : new int[0],
                form,
                header.find(Column.TERMINAL),
                payoff,
                others);
    }

    BitSet all() {
        BitSet all = new BitSet();
        for (int[] columns : List.of(state, next, others, new int[] {action, probability(), terminal, payoff.column})) {
            for (int column : columns) {
                if (column >= 0) {
                    all.set(column);
                }
            }
        }
        return all;
    }

    List<String> notes(Header header) {
        List<String> notes = new ArrayList<>(header.unread(all()));
        if (payoff.column >= 0 && header.saysPercent(payoff.column)) {
            notes.add("the numbers under '" + header.titles().get(payoff.column)
                    + "' are read as they stand, not divided by 100");
        }
        return notes;
    }
}
