package dev.howard.io.table;

import dev.howard.io.base.Numerals;
import dev.howard.model.ModelException;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/**
 * Which columns of a table of transitions say what. A column that the table lacks is -1.
 *
 * @param next none in a log with a row for each visit
 * @param probability none in a log
 * @param others more columns that are read
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
record ColumnRoles(int[] state, int action, int[] next, int probability, int terminal, Payoff payoff, int[] others) {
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
        return of(header, header.find(Column.PROBABILITY), Payoff.of(header, rewardsNeeded), new int[0]);
    }

    /** With the rewards of a column of any title, or none if it is -1. */
    static ColumnRoles ofModel(Header header, int rewards) {
        return of(
                header,
                header.find(Column.PROBABILITY),
                new Payoff(rewards, rewards >= 0 && rewards == header.find(Column.COST)),
                new int[0]);
    }

    /** The same roles, and more columns that are read. */
    ColumnRoles reading(int[] more) {
        return new ColumnRoles(state, action, next, probability, terminal, payoff, more);
    }

    static ColumnRoles ofLog(Header header, int... others) {
        return of(header, -1, Payoff.of(header, false), others);
    }

    private static ColumnRoles of(Header header, int probability, Payoff payoff, int[] others) {
        return new ColumnRoles(
                header.parts(Column.STATE),
                header.find(Column.ACTION),
                header.has(Column.NEXT_STATE) ? header.parts(Column.NEXT_STATE) : new int[0],
                probability,
                header.find(Column.TERMINAL),
                payoff,
                others);
    }

    BitSet all() {
        BitSet all = new BitSet();
        for (int[] columns : List.of(state, next, others, new int[] {action, probability, terminal, payoff.column})) {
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
