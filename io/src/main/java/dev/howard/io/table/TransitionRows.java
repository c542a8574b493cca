package dev.howard.io.table;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.Model;
import dev.howard.io.data.Variables;
import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.model.IndexedBuilder;
import dev.howard.model.Mdp;
import dev.howard.model.ModelException;
import dev.howard.model.Transitions;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;

/** Reads rows of state, action, next state and reward, as models and logs of observations both have them. */
final class TransitionRows {
    final TextIndex states = new TextIndex();
    final TextIndex actions = new TextIndex();
    final BitSet terminalStates = new BitSet();
    private int[] firstLine = new int[16];
    private int mentioned;

    private final Table table;
    private final int[] state;
    private final int[] action;
    private final int[] next;
    private final int probability;
    private final int terminal;
    private final Payoff payoff;

    /** The column of rewards or of costs; -1 if there is neither. */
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
                                + "; add one, or name a table of rewards with --rewards FILE");
            }
            return new Payoff(Math.max(reward, cost), cost >= 0);
        }
    }

    /** Without {@code weighted}, each row has the probability 1. */
    TransitionRows(Table table, boolean weighted, boolean rewardsNeeded) {
        this.table = table;
        state = table.header.parts(Column.STATE);
        action = new int[] {table.header.find(Column.ACTION)};
        next = table.header.parts(Column.NEXT_STATE);
        probability = weighted ? table.header.find(Column.PROBABILITY) : -1;
        terminal = table.header.find(Column.TERMINAL);
        payoff = Payoff.of(table.header, rewardsNeeded);
    }

    int firstLine(int ofState) {
        return firstLine[ofState];
    }

    Payoff payoff() {
        return payoff;
    }

    /** A builder that knows the names, and the places where they stand. */
    IndexedBuilder<String, String> builder(Faults faults) {
        IndexedBuilder<String, String> builder = new IndexedBuilder<>(states.list(), actions.list(), faults);
        builder.locate(table.unit, name -> firstLine[states.find(name)]);
        return builder;
    }

    /** Finishes the model, once the builder has had all transitions. */
    Model finish(IndexedBuilder<String, String> builder, Exits exits, boolean costs) {
        terminalStates.stream().forEach(builder::terminal);
        Mdp<String, String> mdp = builder.buildInOrderOfChoices(exits);
        List<String> variables = table.header.variables();
        return Model.of(mdp, costs)
                .with(variables.isEmpty() ? Variables.NONE : Variables.ofJoined(variables, mdp.states()));
    }

    void read(Transitions sink, Faults faults) throws IOException {
        int[] names = state.length == 1 ? new int[] {state[0], action[0], next[0]} : action;
        table.forEachRow(faults, () -> readRow(sink), names, new int[] {probability, payoff.column});
        // A row that could not be read would make a false fault of its choice's sum.
        faults.throwIfAny();
    }

    private void readRow(Transitions sink) {
        int from = state(state);
        if (table.cells.isBlank(action[0])) {
            readTerminalState(from);
            return;
        }
        int taken = table.number(action, actions);
        boolean ends = table.flag(terminal);
        int to = ends && isBlank(next) ? IndexedBuilder.NOWHERE : state(next);
        double reward = payoff.column < 0 ? 0 : table.real(payoff.column);
        double chance = probability < 0 ? 1 : table.real(probability);
        sink.add(from, taken, to, chance, reward, ends, table.places(), table.cells.line);
    }

    private void readTerminalState(int from) {
        if ((!isBlank(next) && state(next) != from)
                || (payoff.column >= 0 && !table.cells.isBlank(payoff.column) && table.real(payoff.column) != 0)) {
            throw new Table.BadCell(
                    "an empty action marks a terminal state, which has no next state and no reward; fill in the action, or clear the rest");
        }
        terminalStates.set(from);
    }

    private boolean isBlank(int[] columns) {
        return Arrays.stream(columns).allMatch(table.cells::isBlank);
    }

    private int state(int[] columns) {
        int number = table.number(columns, states);
        if (number == mentioned) {
            firstLine = mentioned < firstLine.length ? firstLine : Arrays.copyOf(firstLine, 2 * mentioned);
            firstLine[mentioned++] = table.cells.line;
        }
        return number;
    }
}
