package dev.howard.io.table;

import dev.howard.io.base.Numerals;
import dev.howard.io.base.TextIndex;
import dev.howard.io.data.Model;
import dev.howard.io.data.Variables;
import dev.howard.model.Exits;
import dev.howard.model.Faults;
import dev.howard.model.Mdp;
import dev.howard.store.IndexedBuilder;
import dev.howard.store.TransitionSink;
import java.io.IOException;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** Reads rows of state, action, next state and reward, as models and logs of observations both have them. */
final class TransitionRows {
    /** In place of an action, in a row that has none. */
    static final int NO_ACTION = -1;

    final TextIndex states = new TextIndex();
    final TextIndex actions = new TextIndex();
    final BitSet terminalStates = new BitSet();
    final ColumnRoles roles;

    /** Is run for each row that marks a terminal state. */
    Runnable atTerminalRow = () -> {};

    /** The states that have rows of their own. */
    private final BitSet own = new BitSet();

    /** The states that only a row without an action mentions. Such a row may be a remark. */
    private final BitSet lonely = new BitSet();

    private int lastOwn = -1;
    private int[] firstLine = new int[16];
    private int mentioned;

    private final Table table;
    private final Spelling spelling;
    private final int[] action;
    private final int firstState;
    private final int firstNext;
    private final boolean log;

    TransitionRows(Table table, ColumnRoles roles, Spelling spelling) {
        this.table = table;
        this.roles = roles;
        this.spelling = spelling;
        action = new int[] {roles.action()};
        firstState = roles.state()[0];
        firstNext = roles.next().length == 0 ? -1 : roles.next()[0];
        log = roles.probability() < 0;
        table.lookOnlyAt(roles.all());
    }

    int firstLine(int ofState) {
        return firstLine[ofState];
    }

    /** A builder that knows the names, and the places where they stand. */
    IndexedBuilder<String, String> builder(Faults faults, boolean costs) {
        IndexedBuilder<String, String> builder = new IndexedBuilder<>(states.list(), actions.list(), faults);
        builder.costs(costs);
        builder.locate(table.unit, name -> firstLine[states.find(name)]);
        return builder;
    }

    /** Finishes the model, once the builder has had all transitions. */
    Model finish(IndexedBuilder<String, String> builder, Exits exits, boolean costs) {
        terminalStates.stream().forEach(builder::terminal);
        return finish(builder.buildInOrderOfChoices(exits), costs)
                .noting(builder.sums().notes());
    }

    /** Gives a model what the table says beside its transitions. */
    Model finish(Mdp<String, String> mdp, boolean costs) {
        List<String> variables = table.header.variables();
        return Model.of(mdp, costs)
                .with(variables.isEmpty() ? Variables.NONE : Variables.ofJoined(variables, mdp.states()))
                .noting(table.notes)
                .noting(roles.notes(table.header))
                .noting(spelling.notes())
                .noting(
                        lonely.isEmpty()
                                ? List.of()
                                : List.of(
                                        "rows without an action were read as terminal states, though nothing leads to them: "
                                                + Numerals.quote(states.get(lonely.nextSetBit(0)))
                                                + (lonely.cardinality() > 1
                                                        ? " and " + (lonely.cardinality() - 1) + " more"
                                                        : "")));
    }

    /**
     * Passes on the transition of each row.
     *
     * @throws Spelling.Changed if the table must be read again
     */
    void read(TransitionSink sink, Faults faults) throws IOException {
        forEachRow(faults, () -> readRow(sink));
    }

    /** Does something with each row. */
    void forEachRow(Faults faults, Runnable reading) throws IOException {
        int[] names = roles.state().length > 1
                ? action
                : IntStream.concat(IntStream.of(firstState, action[0]), Arrays.stream(roles.next()))
                        .toArray();

        table.forEachRow(
                faults,
                reading,
                names,
                IntStream.concat(
                                IntStream.of(roles.probability(), roles.payoff().column()),
                                Arrays.stream(log ? new int[0] : roles.others()))
                        .distinct()
                        .toArray());
        if (!spelling.wholeStates() && hasTwins()) {
            boolean gaps = !terminalStates.isEmpty()
                    && actions.list().stream()
                            .noneMatch(name -> Spelling.whole(name).equals(name));
            throw new Spelling.Changed(spelling.with(new Spelling(false, true, gaps)));
        }
        // A row that could not be read would make a false fault of its choice's sum.
        faults.throwIfAny();
    }

    /** Whether the current row has nothing but missing values, as R writes a blank one. NA alone names a terminal state. */
    boolean isAllMissing() {
        return table.cells.isMissing(firstState)
                && table.cells.isMissing(action[0])
                && roles.all().stream().allMatch(table::isAbsent);
    }

    private void readRow(TransitionSink sink) {
        if (hasPlainNames()) {
            Cells cells = table.cells;
            int from = owning(mention(cells.numberIn(states, firstState)));
            int taken = cells.numberIn(actions, action[0]);
            pass(sink, from, taken, mention(cells.numberIn(states, firstNext)), table.flag(roles.terminal()));
        } else if (!isAllMissing()) {
            readUnusualRow(sink);
        }
    }

    /** Whether each name of the current row is one cell of text that is neither blank nor missing, as nearly all are. */
    private boolean hasPlainNames() {
        return !spelling.wholeStates()
                && table.cells.hasKey(firstState)
                && table.cells.hasKey(action[0])
                && table.cells.hasKey(firstNext);
    }

    private void readUnusualRow(TransitionSink sink) {
        int known = mentioned;
        int from = state();
        int taken = action();
        if (taken == NO_ACTION) {
            lonely.set(from, lonely.get(from) || from == known);
            readTerminalState(from);
            return;
        }
        boolean ends = table.flag(roles.terminal());
        pass(sink, from, taken, next(ends), ends);
    }

    private void pass(TransitionSink sink, int from, int taken, int to, boolean ends) {
        if (to >= 0 && !lonely.isEmpty()) {
            lonely.clear(to);
        }
        double reward = reward();
        double chance = log ? 1 : table.real(roles.probability());
        sink.add(from, taken, to, chance, reward, ends, table.places(), table.cells.line);
    }

    private void readTerminalState(int from) {
        if ((!isAbsent(roles.next()) && next(false) != from) || hasReward()) {
            throw new Table.BadCell(
                    "an empty action marks a terminal state, which has no next state and no reward; fill in the action, or clear the rest");
        }
        terminalStates.set(from);
        atTerminalRow.run();
    }

    /** The current row's state. */
    int state() {
        for (int column : roles.state()) {
            if (table.cells.isMissing(column) && !spelling.missingIsName()) {
                if (log || table.header.quoted || !table.unit.equals("line")) {
                    throw missing(column, "fill it in or remove the row");
                }
                throw new Spelling.Changed(spelling.with(new Spelling(true, false, false)));
            }
        }
        return owning(number(roles.state()));
    }

    private int owning(int state) {
        if (state != lastOwn) {
            lastOwn = state;
            own.set(state);
        }
        return state;
    }

    /** The current row's action. In a model, NA is a name like any other unless the row has no probability either. */
    int action() {
        int column = action[0];
        if (table.cells.isBlank(column)
                || (table.cells.isMissing(column) && (table.header.quoted || table.isAbsent(roles.probability())))) {
            return NO_ACTION;
        }
        return spelling.wholeActions()
                ? actions.add(Spelling.whole(table.name(action)))
                : table.number(action, actions);
    }

    double reward() {
        return roles.payoff().column() < 0 ? 0 : table.real(roles.payoff().column());
    }

    /** Whether the current row has a reward other than 0. */
    boolean hasReward() {
        return !table.isAbsent(roles.payoff().column()) && reward() != 0;
    }

    private int next(boolean ends) {
        if (ends && isAbsent(roles.next())) {
            return IndexedBuilder.NOWHERE;
        }
        for (int column : roles.next()) {
            if (isAbsent(column)) {
                throw missing(column, "fill it in or, if the process ends here, mark the row in a column terminal");
            }
        }
        return number(roles.next());
    }

    private Table.BadCell missing(int column, String remedy) {
        return new Table.BadCell("the " + table.title(column)
                + (table.cells.isBlank(column)
                        ? " is empty; " + remedy
                        : " is " + table.cells.get(column) + ", a missing value; " + remedy
                                + (table.unit.equals("line") ? ". If it is a name, put it in quotes" : "")));
    }

    private boolean isAbsent(int[] columns) {
        for (int column : columns) {
            if (!isAbsent(column)) {
                return false;
            }
        }
        return true;
    }

    private boolean isAbsent(int column) {
        return spelling.missingIsName() ? table.cells.isBlank(column) : table.isAbsent(column);
    }

    private int number(int[] columns) {
        return mention(spelling.wholeStates() ? states.add(whole(table.name(columns))) : table.number(columns, states));
    }

    private int mention(int number) {
        if (number == mentioned) {
            firstLine = mentioned < firstLine.length ? firstLine : Arrays.copyOf(firstLine, 2 * mentioned);
            firstLine[mentioned++] = table.cells.line;
        }
        return number;
    }

    private String whole(String state) {
        return roles.state().length == 1
                ? Spelling.whole(state)
                : Variables.join(
                        Variables.split(state).stream().map(Spelling::whole).toList());
    }

    /** Whether a state without rows is one with rows, but for a point and a 0 after a whole number. */
    private boolean hasTwins() {
        for (int state = own.nextClearBit(0); state < states.size(); state = own.nextClearBit(state + 1)) {
            String name = states.get(state);
            for (String other : List.of(whole(name), name + ".0")) {
                int twin = whole(other).equals(whole(name)) ? states.find(other) : -1;
                if (twin >= 0 && own.get(twin)) {
                    return true;
                }
            }
        }
        return false;
    }
}
