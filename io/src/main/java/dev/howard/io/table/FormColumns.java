package dev.howard.io.table;

import static dev.howard.model.ModelException.require;

import dev.howard.io.text.Wording;
import dev.howard.model.Form;
import dev.howard.model.ModelException;
import dev.howard.store.BranchBuffer;
import dev.howard.store.TransitionSink;
import java.util.ArrayList;
import java.util.List;

/**
 * The columns that give a model its {@link Form}, and its steps. One that the table lacks is -1.
 *
 * @param weight that of the probability, the rate or the low end
 * @param detail that of the duration, the reward rate, the discount or the high end
 */
record FormColumns(Form form, int weight, int detail, int step) {
    static final FormColumns NONE = new FormColumns(Form.PLAIN, -1, -1, -1);

    /** A step beyond this is rather a date or a name. */
    private static final int MAX_STEP = 1_000_000;

    static FormColumns of(Header header) {
        int probability = header.find(Column.PROBABILITY);
        int flow = Math.max(header.find(Column.REWARD_RATE), header.find(Column.COST_RATE));
        int step = header.find(Column.STEP);
        List<FormColumns> found = new ArrayList<>();
        if (header.has(Column.PROBABILITY_LOW) || header.has(Column.PROBABILITY_HIGH)) {
            found.add(new FormColumns(
                    Form.INTERVALS, header.find(Column.PROBABILITY_LOW), header.find(Column.PROBABILITY_HIGH), step));
            require(
                    found.getFirst().weight >= 0 && found.getFirst().detail >= 0,
                    "an interval needs both probability_low and probability_high; add the other");
            require(
                    probability < 0,
                    "there is a column of probabilities, and an interval for them; keep the one that is to count");
        }
        if (probability < 0 && found.isEmpty()) {
            require(
                    !header.has(Column.REWARD_RATE) || !header.has(Column.COST_RATE),
                    "there is a column reward_rate and one cost_rate; keep one, such as their difference");
            found.add(new FormColumns(Form.RATES, header.find(Column.RATE), flow, step));
        }
        if (header.has(Column.DURATION)) {
            require(
                    flow < 0 || probability < 0,
                    "a reward rate goes with a column rate. With durations, give all that a step earns as its reward");
            found.add(new FormColumns(Form.DURATIONS, probability, header.find(Column.DURATION), step));
        }
        if (header.has(Column.DISCOUNT)) {
            found.add(new FormColumns(Form.DISCOUNTS, probability, header.find(Column.DISCOUNT), step));
        }
        if (found.size() > 1) {
            throw new ModelException(
                    "the table has " + Wording.name(found.get(0).form) + " and " + Wording.name(found.get(1).form)
                            + ", which do not go together; keep one kind, and remove or rename the other's columns");
        }
        FormColumns columns = found.isEmpty() ? new FormColumns(Form.PLAIN, probability, -1, step) : found.getFirst();
        require(
                step < 0 || !columns.form.isTimed(),
                "the column step needs steps of equal time; remove it, or the durations or rates");
        return columns;
    }

    /** Whether the model has one probability for each outcome, and no more. */
    boolean isPlain() {
        return form == Form.PLAIN && step < 0;
    }

    /** Whether a column of a model with rates is paid while waiting, as one is whose title ends in "rate". */
    boolean isFlow(Header header, int column) {
        return form == Form.RATES && column >= 0 && column != weight && header.endsWith(column, "rate");
    }

    FormColumns withDetail(int column) {
        return new FormColumns(form, weight, column, step);
    }

    /** A sink that must get each transition while its row is the table's current one. */
    TransitionSink into(BranchBuffer buffer, Table table) {
        return (state, action, next, amount, reward, terminal, places, line) ->
                buffer.at(step(table), detail(table)).add(state, action, next, amount, reward, terminal, places, line);
    }

    /** A terminal state earns nothing. */
    void checkTerminalRow(Table table) {
        if (form == Form.RATES && !table.isAbsent(detail) && table.real(detail) != 0) {
            throw new Table.BadCell(
                    "an empty action marks a terminal state, which earns nothing. To stay and earn for ever, give it an action with a rate of 0");
        }
    }

    private double detail(Table table) {
        if (detail < 0 || (form == Form.RATES && table.isAbsent(detail))) {
            return Double.NaN;
        }
        double number = table.real(detail);
        if (Double.isNaN(number)) {
            throw new Table.BadCell("the " + table.title(detail) + " is NaN; give a number");
        }
        return number;
    }

    private int step(Table table) {
        if (table.isAbsent(step)) {
            return BranchBuffer.EVERY_STEP;
        }
        double number = table.real(step);
        if (!(number >= 0 && number <= MAX_STEP && number == Math.rint(number))) {
            throw new Table.BadCell(
                    "the step must be a whole number from 0 to " + MAX_STEP + ", or empty if the row always holds");
        }
        return (int) number;
    }
}
