package dev.howard.io.table;

import dev.howard.model.Faults;
import dev.howard.model.Transitions;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Some rows of a table of transitions, read by the rules of a whole one. It numbers states and actions by itself. */
public final class Excerpt {
    private final Table table;
    private final TransitionRows rows;
    private final long before;

    private Excerpt(Heading heading, RowSource source, long before) throws IOException {
        this.table = Table.excerpt(heading, source, before);
        this.rows = new TransitionRows(table, true, true);
        this.before = before;
    }

    /** Whole lines of text, with so many lines before them. Those down to the heading's are skipped. */
    public static Excerpt ofText(Heading heading, String text, long before) throws IOException {
        return new Excerpt(
                heading, new CsvRows(new StringReader(text), heading.separator().charAt(0), true), before);
    }

    /** Rows of cells, with so many rows before them. */
    public static Excerpt ofRows(Heading heading, List<@Nullable Object[]> rows, long before) throws IOException {
        return new Excerpt(heading, new ObjectRows(rows), before);
    }

    /**
     * Passes on its transitions. Call it once.
     *
     * @throws dev.howard.model.ModelException if a cell cannot be read
     */
    public void read(Transitions sink) throws IOException {
        try (table) {
            rows.read(sink, new Faults());
        } catch (CsvRows.Malformed e) {
            throw e.after(before);
        }
    }

    /** By number, the states that were read. */
    public List<String> states() {
        return rows.states.list();
    }

    /** By number, the actions that were read. */
    public List<String> actions() {
        return rows.actions.list();
    }

    /** Whether a row with an empty action marks a state as terminal. */
    public boolean isTerminal(int state) {
        return rows.terminalStates.get(state);
    }

    /** Where a state first appears. */
    public int firstLine(int state) {
        return rows.firstLine(state);
    }
}
